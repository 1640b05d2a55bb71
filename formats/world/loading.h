// What the parts of a load share. Each part reports what is wrong and still defines every name that
// it can, and says when it could not, so that one mistake is never reported as many.
#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "formats/table.h"
#include "formats/value.h"
#include "sim/state/world.h"

namespace yonder::formats {

// What a skill says that can be checked only once the kinds are loaded.
struct SkillLink {
  SkillRef skill;
  Value minion;
  Value when;
  Value definition;
};

struct Loading {
  std::filesystem::path folder;
  std::map<std::string, std::string> stand_ins;  // bytes to read in place of a file's
  std::string code_page;                         // of tables that are not Unicode
  World world;
  Diagnostics diagnostics;
  // The sorts of definition, such as "skill", of which some may be lost to a reported error.
  std::set<std::string, std::less<>> incomplete;
  std::deque<Node> trees;  // that Values point into
  std::vector<SkillLink> skill_links;
  std::vector<Value> kind_definitions;

  bool has_file(const std::string& file) const;
  std::optional<Node> read_yaml(const std::string& file);
  std::optional<Table> read_table(const std::string& file, std::string_view key_column);
  Value keep(Node tree) { return {trees.emplace_back(std::move(tree)), diagnostics}; }

  // The definitions of a `sort` in an optional file, each with its name as `node().key`.
  std::vector<Value> yaml_definitions(const std::string& file, std::string_view sort);
  std::vector<Value> table_definitions(const std::string& file, std::string_view sort);

  // Reports what another part found, except complaints about one of `sorts` that is incomplete.
  void adopt(const Diagnostics& found, std::initializer_list<std::string_view> sorts);

  // The definition that `value` names; none when it is absent or wrong.
  template <class Definition>
  Ref<Definition> find(Value value, const Catalog<Definition>& catalog, std::string_view sort) {
    const std::optional<std::string> name = value.name();
    const Ref<Definition> ref = name ? catalog.find(*name) : Ref<Definition>{};
    if (name && !ref && worth_reporting(sort))
      value.error(unknown_name(sort, *name, catalog.names()));
    return ref;
  }

  // The one that an entry's key names.
  template <class Definition>
  Ref<Definition> find_key(Value entry, const Catalog<Definition>& catalog, std::string_view sort) {
    const Ref<Definition> ref = catalog.find(entry.node().key);
    if (!ref && worth_reporting(sort))
      entry.error(unknown_name(sort, entry.node().key, catalog.names()));
    return ref;
  }

  template <class Definition>
  std::vector<Ref<Definition>> find_all(Value list, const Catalog<Definition>& catalog,
                                        std::string_view sort) {
    std::vector<Ref<Definition>> refs;
    std::set<Ref<Definition>> seen;
    for (const Value item : list.items()) {
      const Ref<Definition> ref = find(item, catalog, sort);
      if (ref && seen.insert(ref).second)
        refs.push_back(ref);
      else if (ref)
        item.error(quote(item.node().text) + " is listed twice");
    }
    return refs;
  }

  // The search for the nearest name is slow, and useless once no more errors are kept.
  bool worth_reporting(std::string_view sort) const {
    return !incomplete.contains(sort) && !diagnostics.is_full();
  }

  GameSpan span_of(Value duration, GameSpan fallback = {}) const;
  Tick ticks_of(Value duration, Tick fallback = 0) const;
};

// The least and the most, of [8s, 12s] or {least: 8s, most: 12s}. A lone value is both.
std::pair<Value, Value> ends_of(Value range);

}  // namespace yonder::formats
