#include "findings/diagnosis_json.h"

namespace scifuzz::repro {
namespace {

Culprit culprit_from(const Json& stored) {
  Culprit culprit{stored.at("structure"),
                  stored.at("field"),
                  {stored.at("offset"), stored.at("size")},
                  stored.at("shown_as"),
                  {},
                  stored.at("valid")};
  if (stored.at("value").is_number()) culprit.number = stored.at("value").get<std::uint64_t>();
  return culprit;
}

}  // namespace

Json json_of(const Cause& cause) {
  Json list = Json::array();
  for (const Culprit& culprit : cause) {
    list.push_back({{"structure", culprit.structure},
                    {"field", culprit.field},
                    {"offset", culprit.place.offset},
                    {"size", culprit.place.size},
                    {"value", culprit.number ? Json(*culprit.number) : Json(culprit.value)},
                    {"shown_as", culprit.value},
                    {"valid", culprit.valid}});
  }
  return list;
}

Json json_of(const Diagnosis& diagnosis) {
  const SourceLines& source = diagnosis.source;
  Json stored{{"repeats", diagnosis.repeats},
              {"valid_file", diagnosis.is_of_a_valid_file},
              {"out_of_time", diagnosis.ran_out_of_time},
              {"owner", diagnosis.owner},
              {"cause", json_of(diagnosis.cause)},
              {"structure", Json::array()},
              {"source",
               {{"location", source.location},
                {"first", source.first},
                {"faulting", source.faulting},
                {"lines", source.lines}}},
              {"versions", Json::array()}};
  for (const Neighbour& one : diagnosis.structure) {
    stored["structure"].push_back({{"offset", one.offset},
                                   {"field", one.field},
                                   {"bytes", one.bytes},
                                   {"value", one.value},
                                   {"guilty", one.is_guilty}});
  }
  for (const Sighting& one : diagnosis.sightings) {
    stored["versions"].push_back({{"libs", one.flavour},
                                  {"version", one.version},
                                  {"instrumented", one.is_instrumented},
                                  {"shows_fault", one.shows_fault},
                                  {"verdict", name_of(one.verdict)},
                                  {"signature", one.signature}});
  }
  return stored;
}

Diagnosis diagnosis_from(const Json& stored) {
  const Json& source = stored.at("source");
  Diagnosis diagnosis{
      stored.at("repeats"),
      stored.at("valid_file"),
      stored.at("owner"),
      {},
      {},
      {source.at("location"), source.at("first"), source.at("faulting"), source.at("lines")},
      {}};
  diagnosis.ran_out_of_time = stored.value("out_of_time", false);
  for (const Json& one : stored.at("cause")) diagnosis.cause.push_back(culprit_from(one));
  for (const Json& one : stored.at("structure")) {
    diagnosis.structure.push_back(
        {one.at("offset"), one.at("field"), one.at("bytes"), one.at("value"), one.at("guilty")});
  }
  for (const Json& one : stored.at("versions")) {
    diagnosis.sightings.push_back(
        {one.at("libs"), one.at("version"), one.at("instrumented"), one.at("shows_fault"),
         verdict_named(one.at("verdict").get<std::string>()), one.at("signature")});
  }
  return diagnosis;
}

Json json_of(const Evidence& evidence) {
  Json stored = Json::object();
  if (const auto& run = evidence.stock_run) {
    stored["stock_tool"] = {{"tool", run->tool},
                            {"version", run->version},
                            {"ending", run->ending},
                            {"message", run->message},
                            {"shows_fault", run->shows_fault}};
  }
  if (const auto& program = evidence.program) {
    stored["program"] = {{"source", program->source},
                         {"flags", program->compile_flags},
                         {"environment", program->environment},
                         {"writes_its_file", program->writes_its_file}};
  }
  return stored;
}

Evidence evidence_from(const Json& stored) {
  Evidence evidence;
  if (const auto run = stored.find("stock_tool"); run != stored.end()) {
    evidence.stock_run = {run->at("tool"), run->at("version"), run->at("ending"),
                          run->at("message"), run->at("shows_fault")};
  }
  if (const auto program = stored.find("program"); program != stored.end()) {
    evidence.program = {program->at("source"), program->at("flags"), program->at("environment"),
                        program->at("writes_its_file")};
  }
  return evidence;
}

}  // namespace scifuzz::repro
