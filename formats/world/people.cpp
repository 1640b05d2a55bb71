// Those whom the world starts with, and what follows from them: posts, beds, chests and chains.
#include <fmt/core.h>

#include <algorithm>

#include "formats/world/item_values.h"
#include "formats/world/society.h"
#include "sim/far/containers.h"
#include "sim/items/stacks.h"
#include "sim/society/candidates.h"

namespace yonder::formats {
namespace {

constexpr std::size_t max_holders_in_a_rota = 10'000;

void check_roles(const World& world, const PersonDef& person, Value written) {
  const auto at_most_one = [&](std::string_view what, auto&& is_one) {
    if (std::ranges::count_if(person.roles, [&](RoleRef it) { return is_one(world.roles[it]); }) >
        1)
      written.error(fmt::format("{} has more than one {}", quote(person.name), what));
  };
  at_most_one("dwelling", [](const RoleDef& role) { return role.dwelling; });
  at_most_one("role with shifts, and would be double-booked",
              [](const RoleDef& role) { return role.on_shift > 0; });
  for (const RoleRef ref : person.roles) {
    const RoleDef& role = world.roles[ref];
    if (role.dwelling && role.home && person.home && world.sector_of(person.home) != role.home)
      written.error(fmt::format("{} lives outside the home sector of the dwelling {}",
                                quote(person.name), quote(role.name)));
    if (const KindRef kind = person.kind; kind && !role.kit.carries.empty()) {
      std::vector<Stack> all = world.kinds[kind].spoils.carries;
      for (const Stack& stack : role.kit.carries) items::add(all, stack);
      if (items::room_for(world, all) > world.kinds[kind].spoils.capacity)
        written.error(fmt::format("the kind {} has no room for the items of the role {}",
                                  quote(world.kinds[kind].name), quote(role.name)));
    }
  }
}

void add_posts(World& world, PersonRef ref) {
  const PersonDef& person = world.people[ref];
  for (const RoleRef held : person.roles) {
    RoleDef& role = world.roles[held];
    if (!role.home) continue;
    PlaceRef workplace;
    if (!role.workplaces.empty())
      workplace = person.workplace ? person.workplace
                                   : role.workplaces[role.posts.size() % role.workplaces.size()];
    role.posts.push_back(post_id(role, person));
    world.society.posts.emplace(role.posts.back(), PostDef{ref, workplace});
  }
}

void add_chest(World& world, PersonRef ref, Value written) {
  PersonDef& person = world.people[ref];
  const auto brings_items = [&](RoleRef it) { return !world.roles[it].kit.carries.empty(); };
  // Were a secret role enough for a chest, having one would give it away.
  const auto is_public = [&](RoleRef it) {
    return world.roles[it].dwelling || (brings_items(it) && !world.roles[it].secrecy.secret);
  };
  if (!person.home || (!person.household && std::ranges::none_of(person.roles, is_public))) return;
  const PlaceDef& home = world.atlas.places[person.home];
  if (home.spots.empty()) return;
  const std::string name = person.name + ".chest";
  person.chest = world.containers.add(
      {.name = name,
       .location = {home.map, home.spots[(person.bed + 1) % home.spots.size()]},
       .capacity = max_capacity});
  if (person.chest)
    world.society.chests.emplace(far::container_id(name), ref);
  else
    written.error("a container has the name of this person's chest, " + quote(name));
}

std::vector<Deputy> holders_of(const World& world, const std::vector<RoleRef>& roles) {
  std::vector<Deputy> holders;
  for (const RoleRef ref : roles) {
    const RoleDef& role = world.roles[ref];
    for (const PersonRef holder : world.people.refs()) {
      const PersonDef& person = world.people[holder];
      if (std::ranges::count(person.roles, ref) > 0)
        holders.push_back(
            {holder, role.home ? post_id(role, person) : society::address_of(world, person)});
    }
  }
  return holders;
}

void check_posts(const World& world, Walks& walks, const RoleDef& role, Value written) {
  if (role.on_shift > 0 && role.posts.size() > max_holders_in_a_rota)
    written.error(fmt::format("a role with shifts has {} holders at most", max_holders_in_a_rota));
  if (role.on_shift > std::ssize(role.posts))
    written.warning(fmt::format("'on_shift' asks for {} holders, and the role has {}",
                                role.on_shift, role.posts.size()));
  for (const RecordId id : role.posts) {
    const PostDef& post = world.society.posts.at(id);
    const PlaceRef home = world.people[post.founder].home;
    for (const PoolRef pool : role.chain.pools)
      walks.check(world.pools[pool].entry, post.workplace ? post.workplace : home, written);
  }
}

}  // namespace

PersonRef add_person(Loading& loading, Promises& promises, PersonDef person,
                     const std::string& household, Value written) {
  World& world = loading.world;
  if (world.people.find(person.name)) {
    written.error("there is a person with the key " + quote(person.name) + " already");
    return {};
  }
  check_roles(world, person, written);
  if (!household.empty()) {
    world.households.add({household});
    person.household = world.households.find(household);
    world.households[person.household].members.push_back({world.people.size()});
  }
  promises.people.push_back(written);
  return world.people.add(std::move(person));
}

void load_people(Loading& loading, Promises& promises) {
  const World& world = loading.world;
  for (const Value definition : loading.table_definitions("people.csv", "person")) {
    PersonDef person{.name = definition.node().key};
    Fields fields(definition);
    person.display_name = fields.optional("display_name").name().value_or(person.name);
    person.kind = find_persons_kind(loading, fields.required("kind"));
    person.home = loading.find(fields.required("home"), world.atlas.places, "place");
    person.roles = loading.find_all(fields.optional("roles"), world.roles, "role");
    person.workplace = loading.find(fields.optional("workplace"), world.atlas.places, "place");
    person.is_protected = fields.optional("protected").boolean().value_or(false);
    const Value heirs = fields.optional("heirs");
    const Value temperament = fields.optional("temperament");
    const PersonRef ref = add_person(loading, promises, std::move(person),
                                     fields.optional("household").name().value_or(""), definition);
    if (ref && heirs) promises.heirs.push_back({.person = ref, .names = heirs});
    if (ref && temperament) promises.temperaments.push_back({ref, temperament});
  }
}

void link_people(Loading& loading, Walks& walks, const Promises& promises) {
  World& world = loading.world;
  for (const PersonRef ref : world.people.refs()) {
    PersonDef& person = world.people[ref];
    world.society.founders.emplace(founder_id(person), ref);
    person.bed = world.society.beds[person.home.index]++;
    add_posts(world, ref);
    add_chest(world, ref, promises.people[ref.index]);
  }
  for (const auto& [role, person, names] : promises.heirs)
    (role ? world.roles[role].chain.heirs : world.people[person].heirs) =
        loading.find_all(names, world.people, "person");
  for (const auto& [role, roles] : promises.deputies)
    world.roles[role].chain.deputies =
        holders_of(world, loading.find_all(roles, world.roles, "role"));
  for (const RoleRef role : world.roles.refs()) {
    std::ranges::sort(world.roles[role].posts);
    check_posts(world, walks, world.roles[role], promises.roles[role.index]);
  }
}

}  // namespace yonder::formats
