#pragma once

// The calls that changed between HDF5 1.10, 1.12 and 2.0.

#include <hdf5.h>

#include <string>

namespace scifuzz::hdf5 {

#if H5_VERSION_GE(1, 12, 0)

inline constexpr auto visit_objects = H5Ovisit3;

inline herr_t object_info(hid_t object, H5O_info_t& info, unsigned fields) {
  return H5Oget_info3(object, &info, fields);
}

inline herr_t query_header(hid_t object) {
  H5O_native_info_t info;
  return H5Oget_native_info(object, &info, H5O_NATIVE_INFO_ALL);
}

inline std::string identity(const H5O_info_t& info) {
  return {reinterpret_cast<const char*>(&info.token), sizeof info.token};
}

inline haddr_t header_address(hid_t object, const H5O_info_t& info) {
  haddr_t address = HADDR_UNDEF;
  H5VLnative_token_to_addr(object, info.token, &address);
  return address;
}

inline herr_t reclaim(hid_t type, hid_t space, hid_t transfer, void* values) {
  return H5Treclaim(type, space, transfer, values);
}

inline herr_t encode_space(hid_t space, void* bytes, std::size_t* size) {
  return H5Sencode2(space, bytes, size, H5P_DEFAULT);
}

inline herr_t encode_properties(hid_t properties, void* bytes, std::size_t* size) {
  return H5Pencode2(properties, bytes, size, H5P_DEFAULT);
}

#else

inline constexpr auto encode_properties = H5Pencode;
inline constexpr auto encode_space = H5Sencode;
inline constexpr auto visit_objects = H5Ovisit2;

inline herr_t object_info(hid_t object, H5O_info_t& info, unsigned fields) {
  return H5Oget_info2(object, &info, fields);
}

inline herr_t query_header(hid_t object) {
  H5O_info_t info;
  return H5Oget_info2(object, &info, H5O_INFO_HDR | H5O_INFO_META_SIZE);
}

inline std::string identity(const H5O_info_t& info) { return std::to_string(info.addr); }

inline haddr_t header_address(hid_t /*object*/, const H5O_info_t& info) { return info.addr; }

inline herr_t reclaim(hid_t type, hid_t space, hid_t transfer, void* values) {
  return H5Dvlen_reclaim(type, space, transfer, values);
}

#endif

#if H5_VERSION_GE(2, 0, 0)
inline constexpr auto decode_type = H5Tdecode1;
inline constexpr auto read_chunk = H5Dread_chunk1;
#else
inline constexpr auto decode_type = H5Tdecode;
inline constexpr auto read_chunk = H5Dread_chunk;
#endif

}  // namespace scifuzz::hdf5
