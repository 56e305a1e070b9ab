#include "report/page.h"

#include <fmt/format.h>

namespace scifuzz::repro {

std::string html_page(std::string_view topic, std::string_view style, std::string_view body) {
  return fmt::format(R"html(<!doctype html>
<html lang="en"><meta charset="utf-8"><title>scifuzz {}</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<style>
:root {{ color-scheme: light dark }}
body {{ font: 15px/1.5 system-ui, sans-serif; max-width: 84rem; margin: 2rem auto; padding: 0 1rem }}
table {{ border-collapse: collapse; width: 100%; table-layout: fixed; margin-top: 1rem }}
th, td {{ text-align: left; vertical-align: top; padding: .3rem .5rem; overflow-wrap: anywhere }}
{}</style>
{}</html>
)html",
                     topic, style, body);
}

}  // namespace scifuzz::repro
