#include "lagraph/readers.h"

#include <LAGraphX.h>

#include "base/descriptor.h"
#include "protocol/status.h"
#include "runtime/scratch_file.h"

namespace scifuzz::lagraph {
namespace {

// `call` takes the room for LAGraph's message.
template <typename Call>
void check(std::string_view function, Call call) {
  std::array<char, LAGRAPH_MSG_LEN> message{};
  note_call(function);
  if (const int status = call(message.data()); status < 0) {
    // It starts with the place in LAGraph's source.
    const std::string_view text = message.data();
    const std::size_t place_ends = text.find("): ");
    throw Refusal(function, place_ends == text.npos ? "LAGraph returns " + std::to_string(status)
                                                    : std::string(text.substr(place_ends + 3)));
  }
}

}  // namespace

void initialize() {
  [[maybe_unused]] static const bool started = [] {
    graphblas::initialize();
    check("LAGraph_Init", LAGraph_Init);
    return true;
  }();
}

Stream stream_of(Bytes file) {
  static std::uint8_t nothing = 0;
  Stream stream{
      fmemopen(file.empty() ? &nothing : const_cast<std::uint8_t*>(file.data()), file.size(), "r")};
  if (!stream) throw_errno("cannot read from memory");
  return stream;
}

bool supports_market(Bytes file) {
  const std::string banner{as_text(file).substr(0, std::min(as_text(file).find('\n'), kibibyte))};
  return strcasestr(banner.c_str(), "complex") == nullptr;
}

Matrix read_market(Bytes file) {
  initialize();
  Matrix matrix;
  check("LAGraph_MMRead", [&](char* message) {
    return LAGraph_MMRead(matrix.address(), stream_of(file).get(), message);
  });
  return matrix;
}

Buffer write_market(GrB_Matrix matrix) {
  graphblas::Array<char> text;
  std::size_t size = 0;
  check("LAGraph_MMWrite", [&](char* message) {
    const Stream stream{open_memstream(text.address(), &size)};
    if (!stream) throw_errno("cannot write to memory");
    return LAGraph_MMWrite(matrix, stream.get(), nullptr, message);
  });
  return {*text, *text + size};
}

std::vector<Matrix> load_set(Bytes file) {
  initialize();
  const Descriptor copy = memory_file(file);
  std::string path = copy.path();
  const FileGuard only_the_copy{path};
  graphblas::Array<GrB_Matrix> loaded;
  graphblas::Array<char> collection;
  GrB_Index count = 0;
  check("LAGraph_SLoadSet", [&](char* message) {
    return LAGraph_SLoadSet(path.data(), loaded.address(), &count, collection.address(), message);
  });
  std::vector<Matrix> matrices(count);
  for (GrB_Index index = 0; index < count; ++index) *matrices[index].address() = (*loaded)[index];
  return matrices;
}

Buffer save_set(const std::vector<Matrix>& matrices, std::string collection) {
  std::vector<GrB_Matrix> borrowed(matrices.size() + 1);  // never null
  for (std::size_t index = 0; index < matrices.size(); ++index) borrowed[index] = *matrices[index];
  const ScratchFile file;
  std::string path = file.path();
  check("LAGraph_SSaveSet", [&](char* message) {
    return LAGraph_SSaveSet(path.data(), borrowed.data(), matrices.size(), collection.data(),
                            message);
  });
  return file.content();
}

}  // namespace scifuzz::lagraph
