#pragma once

#include "findings/diagnosis.h"
#include "io/json.h"

namespace scifuzz::repro {

Json json_of(const Cause& cause);
Json json_of(const Diagnosis& diagnosis);
Json json_of(const Evidence& evidence);

Diagnosis diagnosis_from(const Json& stored);
Evidence evidence_from(const Json& stored);

}  // namespace scifuzz::repro
