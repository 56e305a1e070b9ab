// How often does `explain` name the very field that was damaged, without seeing the valid file?
//
//   bench_explain FOLDER COUNT SEED [FOLDER_TO_KEEP_THEM]
//
// It changes a random field of a random file of the folder until COUNT such files have crashed.
#include "explain/explain.h"

#include <fmt/format.h>

#include <random>

#include "builds/catalogue.h"
#include "io/text.h"
#include "mutate/boundary_values.h"
#include "process/parallel.h"
#include "replay/inputs.h"

namespace scifuzz::repro {
namespace {

struct Damage {
  Buffer file;
  Field field;
  std::string words;
};

// A boundary value, one flipped bit or random bytes, as often each.
Damage damage_a_field(Mapper mapper, Buffer file, std::mt19937_64& random) {
  const FormatMap map = mapper(file);
  std::vector<Field> fields = map.fields;
  std::erase_if(fields, [](const Field& field) { return !field.is_integer(); });
  const Field field = fields.at(random() % fields.size());
  const std::uint64_t before = map.get(file, field);
  const std::vector<std::uint64_t> boundaries = boundary_values(map, file, field);
  const std::vector<std::uint64_t> values{boundaries.at(random() % boundaries.size()),
                                          before ^ 1ULL << random() % (8 * field.size), random()};
  map.set(file, field, values[random() % values.size()]);
  std::string words = fmt::format("{}: {} at {}, {} -> {}", map.structures[field.structure].name,
                                  field.name, field.offset, before, map.get(file, field));
  return {sealed(mapper, std::move(file)), field, std::move(words)};
}

int measure(const Arguments& arguments) {
  Bench bench{Build::load(own_folder()), available_cores()};
  const Limits limits{.time = Seconds{2}};
  std::vector<fs::path> files = collect_inputs({{arguments.at(0)}, {}});
  const auto crash_of = [&](const Arguments& targets, const Buffer& file) -> std::optional<Fault> {
    for (const std::string& target : targets) {
      const Result result =
          bench.executors[0].run({target, file, limits, {.check_leaks = false}, Seconds{1}});
      if (result.verdict == Verdict::crash) return Fault{target, file, result, {}};
    }
    return {};
  };
  std::erase_if(files, [&](const fs::path& path) {
    const Buffer file = read_file(path);
    return formats_of(file).empty() || crash_of(formats_of(file), file);
  });

  std::mt19937_64 random{std::stoull(arguments.at(2))};
  const std::size_t wanted = std::stoul(arguments.at(1));
  std::size_t first = 0;
  Seconds spent{0};
  for (std::size_t crashes = 0; crashes < wanted;) {
    const fs::path& path = files.at(random() % files.size());
    const Buffer valid = read_file(path);
    const Arguments targets = formats_of(valid);
    const Damage damage = damage_a_field(format_of(targets[0]).map, valid, random);
    const std::optional<Fault> fault = crash_of(targets, damage.file);
    if (!fault) continue;
    ++crashes;
    const Clock::time_point started = Clock::now();
    const std::optional<Explanation> found = explain(*fault, bench.executors, {Seconds{60}}).found;
    spent += since(started);
    const bool is_first = found && found->cause[0].place.offset == damage.field.offset;
    first += is_first ? 1 : 0;
    print(printable_lines(fmt::format("{} {:4.1f} s  {} {}: {}\n", is_first ? "right" : "wrong",
                                      since(started).count(), crashes, path.filename().string(),
                                      damage.words)));
    if (is_first && !found->cause[0].decoded_at.empty()) {
      const Frame& frame = found->cause[0].decoded_at[0];
      print(fmt::format("      decoded in {} {}\n", frame.function, frame.location));
    }
    if (!is_first)
      print(printable_lines(
          fmt::format("      named {}\n", found ? describe(found->cause) : "nothing")));
    if (arguments.size() > 3)
      write_file(fs::path(arguments[3]) / fmt::format("{}-{}", crashes, damage.field.offset),
                 damage.file);
  }
  print(fmt::format("{} of {} named first, in {:.1f} s each\n", first, wanted,
                    spent.count() / static_cast<double>(wanted)));
  return 0;
}

}  // namespace
}  // namespace scifuzz::repro

int main(int argc, char** argv) try {
  if (argc < 4)
    throw std::runtime_error("usage: bench_explain FOLDER COUNT SEED [FOLDER_TO_KEEP_THEM]");
  return scifuzz::repro::measure({argv + 1, argv + argc});
} catch (const std::exception& error) {
  scifuzz::repro::tell(error.what());
  return 2;
}
