#pragma once

#include <string>

#include "hdf5/api/handle.h"
#include "protocol/outcome.h"
#include "runtime/budget.h"

namespace scifuzz::hdf5 {

// An open object. The walker owns the id.
struct Object {
  hid_t id;
  std::string path;
};

class Visitor {
 public:
  explicit Visitor(const Budget& budget) : budget_(budget) {}
  virtual ~Visitor() = default;

  virtual Visit file(hid_t /*file*/) { return Visit::read; }
  virtual Visit group(const Object& /*group*/) { return Visit::read; }
  virtual Visit named_type(const Object& /*type*/) { return Visit::read; }
  virtual Visit dataset(const Object& dataset) = 0;
  virtual Visit attribute(const Object& owner, hid_t attribute, const std::string& name) = 0;

  // It cannot be opened, or its members or attributes cannot all be listed.
  virtual void unreadable(const std::string& /*path*/) {}

  // An external link that is to be followed, and leads to nothing that may be opened.
  virtual Visit unreachable(const std::string& /*path*/) { return Visit::skipped; }

  virtual void followed(const std::string& /*path*/) {}

  // After the root: a further object to walk, and what to call it. False for none.
  virtual Handle next_start(std::string& /*path*/) { return {}; }

  // Links and attributes are also looked up by position, and by creation order where that is kept.
  bool tries_each_index = true;
  bool follows_damaged_links = false;  // as most programs do, which never look at a link's value
  bool follows_external_links = false;
  bool visits_every_path = false;  // through soft links too, but never in a circle

  Budget& budget() { return budget_; }

 private:
  Budget budget_;
};

// Visits each object once, however many links lead to it: depth first, in the order of names.
Outcome walk(hid_t file, Visitor& visitor);

}  // namespace scifuzz::hdf5
