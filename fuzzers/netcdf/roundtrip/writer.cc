// The steps that a recipe is made of.
#include "netcdf/roundtrip/writer.h"

#include <algorithm>

#include "netcdf/roundtrip/causes.h"
#include "netcdf/roundtrip/contents.h"
#include "netcdf/roundtrip/quantization.h"
#include "netcdf/roundtrip/rules.h"

namespace scifuzz::netcdf::roundtrip {
namespace {

using values::address_of;
using values::declare_int;

constexpr unsigned max_steps = 24;
constexpr std::uint64_t max_rank = 4;
constexpr std::uint64_t max_cells = 400;

class Writer {
 public:
  Writer(values::Choices& choices, const std::string& path, Model& model)
      : choices_(choices), model_(model), file_(model, path, !choices.one_in(8)) {}

  void run(const std::function<void()>& flushed) {
    for (unsigned step = 0; step < max_steps && choices_.next_step(); ++step) {
      (this->*choices_.one_of({&Writer::add_variable, &Writer::write, &Writer::write,
                               &Writer::add_variable, &Writer::write, &Writer::add_attribute,
                               &Writer::add_attribute, &Writer::add_group, &Writer::rename,
                               &Writer::change_attribute, &Writer::change_mode}))();
    }
    if (flushed) {
      file_.flush();
      flushed();
    }
    file_.close();
  }

 private:
  NewName new_name(char stem) {
    NewName name = choose_name(choices_, stem, serial_++);
    if (avoids(cause_in_name(model_, name, stem))) {
      name.given.pop_back();
      name.normalized.pop_back();
    }
    return name;
  }

  // For a step after which netCDF-4 can go wrong in any way.
  bool stays_clear_of(Cause cause) {
    if (avoids(cause)) return true;
    model_.has_lost_track |= cause != nullptr;
    return false;
  }

  // False where the library refuses a name that it need not take.
  bool accepts(const NewName& name, int status) {
    if (status != NC_NOERR && !name.is_valid()) return false;
    file_.must(status);
    return true;
  }

  Element choose_type() {
    using enum Element;
    if (choices_.is_extended() && model_.is_hdf5() && choices_.one_in(2)) {
      return model_.is_enhanced() && choices_.one_in(3) ? choices_.one_of({crowd, bulk})
                                                        : choices_.one_of({float32, float64});
    }
    if (!choices_.one_in(3)) return choices_.number_type();
    if (!model_.is_enhanced()) return character;
    return choices_.one_of(
        {character, string, string, sequence, sequence, enumeration, opaque, pair, record});
  }

  void add_group() {
    if (!model_.has_groups()) return;
    file_.define();
    Group& parent = choices_.among(model_.groups);
    const NewName name = new_name('g');
    Id id = declare_int("group");
    if (accepts(name, CALL_INTO("status = ", nc_def_grp, parent.id, name.given, address_of(id)))) {
      model_.groups.push_back({&parent, name.normalized, id});
    }
  }

  // Null where its name is refused.
  Dimension* add_dimension(Group& group, bool may_be_unlimited) {
    const bool has_one = std::any_of(model_.dimensions.begin(), model_.dimensions.end(),
                                     [](const Dimension& other) { return other.unlimited; });
    const bool unlimited = may_be_unlimited && (model_.is_enhanced() || !has_one) &&
                           choices_.one_in(2) && has_unlimited_dimensions(model_);
    const std::uint64_t limit = choices_.between(1, 5) + (unlimited ? 3 : 0);
    const NewName name = new_name('d');
    Id id = declare_int("dimension");
    const std::uint64_t length = unlimited ? NC_UNLIMITED : limit;
    const values::Term<std::uint64_t> size{length,
                                           unlimited ? "NC_UNLIMITED" : std::to_string(length)};
    if (!accepts(name,
                 CALL_INTO("status = ", nc_def_dim, group.id, name.given, size, address_of(id)))) {
      return nullptr;
    }
    return &model_.dimensions.emplace_back(
        Dimension{&group, name.normalized, id, unlimited, limit, length});
  }

  void choose_dimensions(Variable& variable) {
    for (std::uint64_t left = choices_.one_of<std::uint64_t>({1, 2, 2, 1, 3, 0, max_rank});
         left > 0; --left) {
      const bool may_be_unlimited = model_.is_enhanced() || variable.dimensions.empty();
      Dimension* dimension = model_.dimensions.empty() || choices_.one_in(3)
                                 ? add_dimension(*variable.group, may_be_unlimited)
                                 : &choices_.among(model_.dimensions);
      if (dimension == nullptr || !variable.group->is_within(*dimension->group) ||
          (dimension->unlimited && !may_be_unlimited) ||
          element_count(variable.limits) * dimension->limit >
              values::most_cells_of(variable.type, max_cells)) {
        continue;
      }
      variable.dimensions.push_back(dimension);
      variable.limits.push_back(dimension->limit);
      variable.written.push_back(dimension->unlimited ? 0 : dimension->limit);
    }
  }

  // Now and then that of one of its dimensions, which makes it a coordinate or looks like it.
  NewName variable_name(const Variable& variable, bool is_new) {
    if (!variable.dimensions.empty() && choices_.one_in(6)) {
      const Dimension& dimension = *choices_.among(variable.dimensions);
      if (dimension.group == variable.group &&
          !has_name(model_.variables, variable.group, dimension.name) &&
          !avoids(cause_in_sharing_name(model_, variable, dimension)) &&
          !(is_new && stays_clear_of(cause_in_defining_coordinate(model_, dimension)))) {
        model_.added_coordinate |= dimension.is_in_file;
        return {dimension.name, dimension.name};
      }
    }
    return new_name('v');
  }

  void add_variable() {
    file_.define();
    Variable variable;
    variable.group = &choices_.among(model_.groups);
    variable.read_seed = choices_.below(256);
    variable.source = choose_type();
    variable.holds_times = variable.source == Element::int64 && choices_.one_in(2);
    const bool has_fill = choices_.one_in(3);
    if (variable.holds_times && !has_fill) variable.source = Element::float64;
    variable.type = stored_type(model_, variable.source);
    choose_dimensions(variable);

    std::vector<int> ids;
    std::vector<std::string> spellings;
    for (const Dimension* dimension : variable.dimensions) {
      ids.push_back(dimension->id.value);
      spellings.push_back(dimension->id.text);
    }
    const values::Term dimensions{ids, ids.empty() ? "NULL" : "(int[]){" + joined(spellings) + '}'};
    const NewName name = variable_name(variable, true);
    const Id type = file_.type(variable.type);
    variable.id = declare_int("variable");
    if (!accepts(name, CALL_INTO("status = ", nc_def_var, variable.group->id, name.given, type,
                                 ids.size(), dimensions, address_of(variable.id)))) {
      return;
    }
    variable.name = name.normalized;
    Variable& added = model_.variables.emplace_back(std::move(variable));
    if (!model_.is_classic()) choose_storage(choices_, file_, model_, added);
    choose_fill(choices_, file_, model_, added, has_fill);
    if (model_.is_hdf5() && choices_.is_extended()) choose_quantization(choices_, file_, added);
    if (!choices_.one_in(4)) write_values(choices_, file_, model_, added);
  }

  void write() {
    if (model_.variables.empty()) return add_variable();
    write_values(choices_, file_, model_, choices_.among(model_.variables));
  }

  struct Owner {
    const Id& group;
    Id variable;
    std::vector<Attribute>& attributes;
  };

  Owner choose_owner() {
    if (model_.variables.empty() || choices_.one_in(2)) {
      Group& group = choices_.among(model_.groups);
      return {group.id, NAMED(NC_GLOBAL), group.attributes};
    }
    Variable& variable = choices_.among(model_.variables);
    return {variable.group->id, variable.id, variable.attributes};
  }

  void put(const Owner& owner, const NewName& name) {
    const Element source = choose_type();
    const NewAttribute attribute{choices_, model_, name.normalized, source};
    if (avoids(cause_in_storing(model_, attribute.stored()))) return;
    const int status = attribute.put(file_, owner.group, owner.variable, name.given);
    if (!accepts(name, status)) return;
    Attribute stored = attribute.stored();
    std::erase_if(owner.attributes, [&](const Attribute& old) {
      stored.is_in_file |= old.name == stored.name && old.is_in_file;
      return old.name == stored.name;
    });
    owner.attributes.push_back(std::move(stored));
  }

  void add_attribute() {
    file_.define();
    const Owner owner = choose_owner();
    put(owner, new_name('a'));
  }

  void change_attribute() {
    const Owner owner = choose_owner();
    if (owner.attributes.empty()) return;
    Attribute& attribute = choices_.among(owner.attributes);
    const std::string old = attribute.name;
    if (old == "_FillValue" || old.starts_with("_Quantize")) return;
    file_.define();
    if (choices_.one_in(2)) return put(owner, {old, old});
    if (choices_.one_in(2)) {
      if (avoids(cause_in_dropping_name(model_, attribute))) return;
      MUST(file_, nc_del_att, owner.group, owner.variable, old);
      std::erase_if(owner.attributes, [&](const Attribute& other) { return other.name == old; });
      return;
    }
    const NewName name = new_name('a');
    if (avoids(cause_in_dropping_name(model_, attribute))) return;
    if (accepts(name, CALL_INTO("status = ", nc_rename_att, owner.group, owner.variable, old,
                                name.given))) {
      model_.renamed_attribute = true;
      attribute.name = name.normalized;
    }
  }

  void rename() {
    if (model_.is_a_store()) return;  // A zipped one is written once.
    file_.define();
    const std::uint64_t what = choices_.below(3);
    if (what == 0 && !model_.variables.empty()) {
      Variable& variable = choices_.among(model_.variables);
      const NewName name = variable_name(variable, false);
      if (stays_clear_of(cause_in_renaming(model_, variable, name))) return;
      model_.renamed_other = true;
      model_.renamed_coordinate |= has_name(model_.dimensions, variable.group, variable.name) ||
                                   has_name(model_.dimensions, variable.group, name.given);
      if (accepts(name, CALL_INTO("status = ", nc_rename_var, variable.group->id, variable.id,
                                  name.given))) {
        variable.name = name.normalized;
      }
    } else if (what == 1 && !model_.dimensions.empty()) {
      Dimension& dimension = choices_.among(model_.dimensions);
      const NewName name = new_name('d');
      if (stays_clear_of(cause_in_renaming(model_, dimension))) return;
      model_.renamed_other = true;
      model_.renamed_coordinate |= has_name(model_.variables, dimension.group, dimension.name);
      if (accepts(name, CALL_INTO("status = ", nc_rename_dim, dimension.group->id, dimension.id,
                                  name.given))) {
        dimension.name = name.normalized;
      }
    } else if (Group& group = choices_.among(model_.groups); group.parent != nullptr) {
      const NewName name = new_name('g');
      if (avoids(cause_in_renaming(model_, name))) return;
      if (accepts(name, CALL_INTO("status = ", nc_rename_grp, group.id, name.given))) {
        model_.renamed_group = true;
        group.name = name.normalized;
      }
    }
  }

  void change_mode() {
    if (model_.is_a_store()) return;
    choices_.one_in(2) ? file_.end_definitions(4 * choices_.below(64)) : file_.reopen();
  }

  values::Choices& choices_;
  Model& model_;
  OpenFile file_;
  unsigned serial_ = 0;
};

}  // namespace

void write_file(values::Choices& choices, const std::string& path, Model& model,
                const std::function<void()>& flushed) {
  const Kind kind = choices.one_of({Kind::cdf1, Kind::cdf2, Kind::cdf5, Kind::netcdf4_classic,
                                    Kind::netcdf4, Kind::netcdf4, Kind::netcdf4, Kind::netcdf4});
  if (!model.is_a_store()) model.kind = kind;
  Writer{choices, path, model}.run(flushed);
}

}  // namespace scifuzz::netcdf::roundtrip
