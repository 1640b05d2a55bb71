// Households from templates. Each draw is a hash of a person's key and of what is drawn, so no edit
// to one part of a template changes another.
#include <fmt/core.h>

#include <algorithm>

#include "formats/world/society.h"
#include "sim/core/random.h"

namespace yonder::formats {
namespace {

constexpr std::int64_t max_households = 100'000;
constexpr std::int64_t max_members_of_a_key = 20;
constexpr std::uint32_t max_people = 2'000'000;

struct MemberTemplate {
  Value written;
  std::vector<KindRef> kinds;
  std::int64_t least = 1;
  std::int64_t most = 1;
  float chance = 1;
  std::vector<RoleRef> roles;
  std::vector<RoleRef> one_of;
  std::vector<std::string> names;
  std::vector<Value> temperaments;
  bool is_protected = false;
};

struct Household {
  std::string key;
  std::int64_t number = 0;  // from 1
  PlaceRef home;
  std::string surname;
  std::vector<std::string> names;  // given so far
};

template <class T>
T draw(const std::vector<T>& choices, const std::string& key, std::string_view what) {
  return choices.empty() ? T{} : choices[hash_of(key, what) % choices.size()];
}

void read_count(Value written, MemberTemplate& member) {
  const std::vector<Value> ends = written.items();
  if (!written) return;
  if (ends.empty() || ends.size() > 2) {
    written.refuse("a number, or [least, most]");
    return;
  }
  member.least = ends.front().integer(0, max_members_of_a_key).value_or(0);
  member.most =
      ends.size() == 1
          ? member.least
          : ends.back().integer(member.least, max_members_of_a_key).value_or(member.least);
}

MemberTemplate read_member(Loading& loading, Value written, const MemberTemplate& shared) {
  const World& world = loading.world;
  MemberTemplate member = shared;
  member.written = written;
  Fields fields(written);
  const Value kinds = fields.required("kind");
  for (const Value kind : kinds.items()) member.kinds.push_back(find_persons_kind(loading, kind));
  if (member.kinds.empty() && !kinds.is(Shape::mapping))
    kinds.error("'kind' needs one or more kinds");
  read_count(fields.optional("count"), member);
  member.chance = fields.optional("chance").fraction().value_or(1);
  const std::vector<RoleRef> own = loading.find_all(fields.optional("roles"), world.roles, "role");
  member.roles.insert(member.roles.begin(), own.begin(), own.end());
  // A role may be listed again, for a greater share.
  for (const Value name : fields.optional("one_of").items())
    if (const RoleRef role = loading.find(name, world.roles, "role")) member.one_of.push_back(role);
  if (const Value names = fields.optional("names")) member.names = read_names(names);
  if (const Value given = fields.optional("temperament")) member.temperaments = given.items();
  member.is_protected = fields.optional("protected").boolean().value_or(false);
  return member;
}

// No two of a household have one name, while the list has another.
std::string name_for(const MemberTemplate& member, const std::string& key, Household& household) {
  std::string name = member.written.node().key;
  const std::size_t count = member.names.size();
  for (std::size_t step = 0; step < count; ++step) {
    name = member.names[(hash_of(key, "name") % count + step) % count];
    if (std::ranges::count(household.names, name) == 0) break;
  }
  household.names.push_back(name);
  return household.surname.empty() ? name : name + ' ' + household.surname;
}

std::vector<RoleRef> roles_for(const MemberTemplate& member, std::int64_t turn) {
  std::vector<RoleRef> roles;
  if (!member.one_of.empty()) roles.push_back(member.one_of[turn % member.one_of.size()]);
  for (const RoleRef role : member.roles)
    if (std::ranges::count(roles, role) == 0) roles.push_back(role);
  return roles;
}

void add_members(Loading& loading, Promises& promises, const MemberTemplate& member,
                 Household& household) {
  const std::string first = household.key + '.' + member.written.node().key;
  Random random{hash_of(first, "count")};
  if (random.unit() >= member.chance) return;
  const std::int64_t count = random.between(member.least, member.most);
  for (std::int64_t nth = 0; nth < count; ++nth) {
    const std::string key = nth == 0 ? first : fmt::format("{}.{}", first, nth + 1);
    const PersonRef ref = add_person(loading, promises,
                                     {.name = key,
                                      .display_name = name_for(member, key, household),
                                      .kind = draw(member.kinds, key, "kind"),
                                      .home = household.home,
                                      .roles = roles_for(member, household.number - 1 + nth),
                                      .is_protected = member.is_protected},
                                     household.key, member.written);
    if (const Value temperament = draw(member.temperaments, key, "temperament"); ref && temperament)
      promises.temperaments.push_back({ref, temperament});
  }
}

void load_template(Loading& loading, Promises& promises, Value definition) {
  const World& world = loading.world;
  const std::size_t errors = loading.diagnostics.error_count();
  Fields fields(definition);
  const Value places = fields.required("homes");
  const std::vector<PlaceRef> homes = loading.find_all(places, world.atlas.places, "place");
  if (!places.is(Shape::mapping) && places.items().empty()) places.error("'homes' needs a place");
  const std::int64_t count =
      fields.optional("count").integer(0, max_households).value_or(std::ssize(homes));
  const std::vector<std::string> surnames = read_names(fields.optional("surnames"));
  const MemberTemplate shared{
      .roles = loading.find_all(fields.optional("roles"), world.roles, "role"),
      .names = read_names(fields.optional("names")),
      .temperaments = fields.optional("temperament").items()};
  std::vector<MemberTemplate> members;
  for (const Value member : fields.required("members").entries())
    members.push_back(read_member(loading, member, shared));

  const std::string& name = definition.node().key;
  for (std::int64_t number = 1; number <= count; ++number) {
    if (world.people.size() > max_people)
      definition.error(fmt::format("a world starts with {} people at most", max_people));
    // A mistake in a template is one mistake, however many households it has.
    if (homes.empty() || loading.diagnostics.error_count() > errors) {
      loading.incomplete.insert("person");
      return;
    }
    Household household{fmt::format("{}.{}", name, number), number,
                        homes[(number - 1) % homes.size()]};
    // Surnames go round in order, so that none repeats before it must.
    if (!surnames.empty())
      household.surname = surnames[(hash_of(name) % surnames.size() + number) % surnames.size()];
    for (const MemberTemplate& member : members) add_members(loading, promises, member, household);
  }
}

}  // namespace

void load_households(Loading& loading, Promises& promises) {
  for (const Value definition : loading.yaml_definitions("households.yaml", "household"))
    load_template(loading, promises, definition);
}

}  // namespace yonder::formats
