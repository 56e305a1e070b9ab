#include "findings/stored_members.h"

namespace scifuzz::repro {

void to_json(Json& stored, const Verdict& verdict) { stored = name_of(verdict); }
void from_json(const Json& stored, Verdict& verdict) {
  verdict = verdict_named(stored.get<std::string>());
}

void list_members(Members& members, Frame& frame) {
  members("function", frame.function)("location", frame.location)("library", frame.in_library);
}

void to_json(Json& stored, const Culprit& culprit) {
  stored = {{"structure", culprit.structure},
            {"field", culprit.field},
            {"offset", culprit.place.offset},
            {"size", culprit.place.size},
            {"value", culprit.number ? Json(*culprit.number) : Json(culprit.value)},
            {"shown_as", culprit.value},
            {"valid", culprit.valid},
            {"limit", culprit.is_a_limit},
            {"rule", culprit.rule.empty() ? Json() : Json(culprit.rule)},
            {"decoded_at", culprit.decoded_at}};
}

void from_json(const Json& stored, Culprit& culprit) {
  Members{&stored}("structure", culprit.structure)("field", culprit.field)(
      "offset", culprit.place.offset)("size", culprit.place.size)("shown_as", culprit.value)(
      "valid", culprit.valid);
  Members{&stored}
      .if_stored("limit", culprit.is_a_limit)
      .if_stored("decoded_at", culprit.decoded_at);
  if (stored.contains("rule") && !stored.at("rule").is_null()) culprit.rule = stored.at("rule");
  if (stored.at("value").is_number()) culprit.number = stored.at("value").get<std::uint64_t>();
}

void list_members(Members& members, Neighbour& one) {
  members("offset", one.offset)("field", one.field)("bytes", one.bytes)("value", one.value);
  members("guilty", one.is_guilty);
}

void list_members(Members& members, SourceLines& source) {
  members("location", source.location)("first", source.first)("faulting", source.faulting);
  members("lines", source.lines);
}

void list_members(Members& members, Sighting& one) {
  members("libs", one.flavour)("version", one.version)("instrumented", one.is_instrumented);
  members("shows_fault", one.shows_fault)("verdict", one.verdict)("signature", one.signature);
}

void list_members(Members& members, Diagnosis& diagnosis) {
  members("repeats", diagnosis.repeats)("valid_file", diagnosis.is_of_a_valid_file);
  members.if_stored("out_of_time", diagnosis.ran_out_of_time)("owner", diagnosis.owner);
  members("cause", diagnosis.cause)("structure", diagnosis.structure)("source", diagnosis.source);
  members("versions", diagnosis.sightings).if_stored("mended", diagnosis.is_mended);
  members.if_stored("check_in", diagnosis.check_in).if_stored("check", diagnosis.check);
  members.if_stored("freeing", diagnosis.freeing);
}

void list_members(Members& members, StockRun& run) {
  members("tool", run.tool)("version", run.version)("ending", run.ending)("message", run.message);
  members("shows_fault", run.shows_fault);
}

void list_members(Members& members, StandaloneProgram& program) {
  members("source", program.source)("flags", program.compile_flags);
  members("environment", program.environment)("writes_its_file", program.writes_its_file);
}

void list_members(Members& members, Evidence& evidence) {
  members("stock_tool", evidence.stock_run)("program", evidence.program);
}

void list_members(Members& members, Finding& finding) {
  Result& result = finding.result;
  members("target", finding.target)("verdict", result.verdict)("signature", result.signature);
  members("flaky", finding.flaky)("minimized", finding.minimized)("count", finding.count);
  members("first_seen", finding.first_seen)("memory_limit", finding.limits.memory);
  members("allocation_limit", result.allocation_limit)("time_limit", finding.limits.time);
  members.if_stored("edition", finding.limits.edition, 1U);
  members("libs", finding.libs)("library_versions", finding.library_versions);
  members.if_stored("source_trees", finding.source_trees)("compiler", finding.compiler);
  members("build_flags", finding.build_flags)("sanitizer", finding.sanitizer);
  members("sanitizer_options", finding.sanitizer_options)("object", result.object);
  members("attribute", result.attribute)("stack", result.stack)("report", result.report);
  members.if_stored("source_commits", finding.source_commits);
  members.if_stored("last_seen", finding.last_seen);
  members("diagnosis", finding.diagnosis)("evidence", finding.evidence);
}

void list_members(Members& members, Behaviour& behaviour) {
  members("verdict", behaviour.verdict)("signature", behaviour.signature);
}

void list_members(Members& members, Case& regression) {
  members("target", regression.target).if_stored("input_hash", regression.input_hash);
  members("found", regression.found)("memory_limit", regression.limits.memory);
  members("time_limit", regression.limits.time)("published_at", regression.published_at);
  members.if_stored("edition", regression.limits.edition, 1U)("recorded", regression.recorded);
}

std::string stored_text(const Json& members, int format_version) {
  Json stored{{"format_version", format_version}};
  stored.update(members);
  return to_text(stored, 2) + '\n';
}

}  // namespace scifuzz::repro
