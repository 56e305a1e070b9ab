// The keys of finding.json and case.json, which docs/stored-formats.md describes.
#pragma once

#include "findings/case.h"
#include "findings/finding.h"
#include "io/json.h"

namespace scifuzz::repro {

void to_json(Json& stored, const Culprit& culprit);
void list_members(Members& members, Behaviour& behaviour);
void list_members(Members& members, Case& regression);
void list_members(Members& members, Diagnosis& diagnosis);
void list_members(Members& members, Finding& finding);

// With its format_version first, and a line end.
std::string stored_text(const Json& members, int format_version);

}  // namespace scifuzz::repro
