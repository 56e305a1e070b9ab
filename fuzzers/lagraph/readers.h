#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <vector>

#include "graphblas/matrix.h"

namespace scifuzz::lagraph {

using graphblas::Matrix;

// Each throws Refusal where LAGraph reports an error. None validates what it returns.
Matrix read_market(Bytes file);
Buffer write_market(GrB_Matrix matrix);
std::vector<Matrix> load_set(Bytes file);
Buffer save_set(const std::vector<Matrix>& matrices, std::string collection);

// Starts LAGraph, and GraphBLAS without its JIT. Repeated calls are free.
void initialize();

struct CloseStream {
  void operator()(std::FILE* stream) const { std::fclose(stream); }
};
using Stream = std::unique_ptr<std::FILE, CloseStream>;

// It reads from the bytes themselves.
Stream stream_of(Bytes file);

// LAGraph documents that it reads no complex matrix.
bool supports_market(Bytes file);

}  // namespace scifuzz::lagraph
