#include "netcdf/roundtrip/open_file.h"

#include <utility>

#include "netcdf/api/file.h"

namespace scifuzz::netcdf::roundtrip {
namespace {

using values::address_of;

Id creation_mode(Kind kind) {
  switch (kind) {
    case Kind::cdf1: return NAMED(NC_CLOBBER);
    case Kind::cdf2: return NAMED(NC_64BIT_OFFSET);
    case Kind::cdf5: return NAMED(NC_64BIT_DATA);
    case Kind::nczarr:
    case Kind::netcdf4: return NAMED(NC_NETCDF4);
    default: return NAMED(NC_NETCDF4 | NC_CLASSIC_MODEL);
  }
}

std::string name_of(Element type) { return std::string(values::traits(type).name) + "_t"; }

}  // namespace

values::Term<std::string> address_of_file(const std::string& path, bool is_a_store) {
  if (!is_a_store) return {path, "path"};
  values::transcribe("char url[8192];");
  values::transcribe(R"(snprintf(url, sizeof url, "file://%s#mode=nczarr,zip", path);)");
  return {url_of_store(path), "url"};
}

OpenFile::OpenFile(Model& model, const std::string& path, bool fills)
    : model_(model),
      path_(address_of_file(path, model.is_a_store())),
      fills_(fills),
      id_(model.groups.emplace_back(Group{nullptr, "", values::declare_int("file")}).id) {
  opened(CALL_INTO("status = ", nc_create, path_, creation_mode(model.kind), address_of(id_)));
}

OpenFile::~OpenFile() {
  if (is_open_) nc_close(id_.value);
}

void OpenFile::opened(int status) {
  must(status);
  is_open_ = true;
  if (!fills_) MUST(*this, nc_set_fill, id_, NAMED(NC_NOFILL), nullptr);
}

void OpenFile::define() {
  if (!std::exchange(defining_, true)) MUST(*this, nc_redef, id_);
}

void OpenFile::end_definitions(std::uint64_t slack) {
  if (!std::exchange(defining_, false)) return;
  model_.note_stored();
  slack == 0 ? MUST(*this, nc_enddef, id_) : MUST(*this, nc__enddef, id_, slack, 4, slack, 4);
}

void OpenFile::flush() {
  end_definitions();
  MUST(*this, nc_sync, id_);
}

void OpenFile::close() {
  is_open_ = false;
  MUST(*this, nc_close, id_);
}

void OpenFile::reopen() {
  close();
  defining_ = false;
  model_.note_stored();
  opened(CALL_INTO("status = ", nc_open, path_, NAMED(NC_WRITE), address_of(id_)));
  for (Group& group : model_.groups) {
    if (group.parent == nullptr) continue;
    must_find(group.name, CALL_INTO("status = ", nc_inq_grp_ncid, group.parent->id, group.name,
                                    address_of(group.id)));
  }
  for (Dimension& dimension : model_.dimensions) {
    must_find(dimension.name, CALL_INTO("status = ", nc_inq_dimid, dimension.group->id,
                                        dimension.name, address_of(dimension.id)));
  }
  for (Variable& variable : model_.variables) {
    variable.was_reopened = true;
    must_find(variable.name, CALL_INTO("status = ", nc_inq_varid, variable.group->id, variable.name,
                                       address_of(variable.id)));
  }
  for (auto& [element, type_id] : types_) {
    MUST(*this, nc_inq_typeid, id_, name_of(element), address_of(type_id));
  }
}

Id OpenFile::type(Element element) {
  if (element <= Element::string) return atomic_type(element);
  if (types_.contains(element)) return types_[element];
  Id& id = types_[element] = values::declare_int("type");
  const std::string name = name_of(element);
  const std::size_t size = values::traits(element).size;
  if (element == Element::opaque) {
    MUST(*this, nc_def_opaque, id_, size, name, address_of(id));
  } else if (element == Element::sequence) {
    MUST(*this, nc_def_vlen, id_, name, NAMED(NC_INT), address_of(id));
  } else if (element == Element::enumeration) {
    MUST(*this, nc_def_enum, id_, NAMED(NC_SHORT), name, address_of(id));
    for (values::Value member = 0; member < values::enumerators.size(); ++member) {
      MUST(*this, nc_insert_enum, id_, id, "member" + std::to_string(member),
           values::Data(element, {member}).term());
    }
  } else if (element == Element::crowd) {
    MUST(*this, nc_def_compound, id_, size, name, address_of(id));
    for (std::size_t member = 0; member < values::crowd_members; ++member) {
      MUST(*this, nc_insert_compound, id_, id, 'm' + std::to_string(member), member * sizeof(short),
           NAMED(NC_SHORT));
    }
  } else if (element == Element::bulk) {
    MUST(*this, nc_def_compound, id_, size, name, address_of(id));
    MUST(*this, nc_insert_compound, id_, id, "first", 0, NAMED(NC_INT));
    MUST(*this, nc_insert_array_compound, id_, id, "second", sizeof(int), NAMED(NC_UBYTE), 1,
         values::array_term<int>("int", std::array{static_cast<int>(values::bulk_bytes)}));
  } else {
    const bool is_pair = element == Element::pair;
    static_assert(offsetof(values::Pair, large) == offsetof(values::Record, name));
    MUST(*this, nc_def_compound, id_, size, name, address_of(id));
    MUST(*this, nc_insert_compound, id_, id, "first", 0, is_pair ? NAMED(NC_BYTE) : NAMED(NC_INT));
    MUST(*this, nc_insert_compound, id_, id, "second", offsetof(values::Pair, large),
         is_pair ? NAMED(NC_DOUBLE) : NAMED(NC_STRING));
  }
  return id;
}

void OpenFile::must_find(const std::string& name, int status) const {
  if (status == NC_NOERR || name.size() < NC_MAX_NAME) return must(status);
  values::fail_write({model_.family() + longest_name_lost, nc_strerror(status)},
                     "status != NC_NOERR");
}

void OpenFile::must(int status) const {
  if (status == NC_NOERR) return;
  const std::string call = values::last_call();
  // Whichever call ends the definitions.
  if (status == NC_EHDFERR && std::ranges::any_of(model_.variables, [](const Variable& variable) {
        return variable.type == Element::bulk && !variable.was_reopened;
      })) {
    values::fail_write({model_.family() + "a variable of a compound of 64 KiB cannot be stored",
                        call + ": " + nc_strerror(status)},
                       "status != NC_NOERR");
  }
  // One signature for all of a function's variants by type.
  const std::string stem =
      call.substr(0, call.starts_with("nc_put_") ? call.find('_', 7) : call.size());
  values::fail_write({model_.family() + (model_.after_redefining().empty()
                                             ? stem + " fails with " + std::to_string(status)
                                             : "a call fails" + model_.after_redefining()),
                      call + ": " + nc_strerror(status)},
                     "status != NC_NOERR");
}

}  // namespace scifuzz::netcdf::roundtrip
