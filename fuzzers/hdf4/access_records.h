// HDF4's records of open elements, which it shares among all files. Its header for them is private.
#pragma once

namespace scifuzz::hdf4::access_records {

inline constexpr int group = 1;  // AIDGROUP
inline constexpr unsigned buckets = 256;

int create_ids(int of_group, unsigned of_buckets) __asm__("HAinit_group");
int destroy_ids(int of_group) __asm__("HAdestroy_group");
void* take() __asm__("HIget_access_rec");
void release(void* record) __asm__("HIrelease_accrec_node");

}  // namespace scifuzz::hdf4::access_records
