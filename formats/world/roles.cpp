#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "formats/world/item_values.h"
#include "formats/world/society.h"
#include "sim/verbs/speaking.h"

namespace yonder::formats {
namespace {

constexpr std::int64_t max_rank = 1000;
constexpr std::int64_t max_on_shift = 10'000;
constexpr double max_range_m = 30;

std::vector<Step> read_steps(Value written, bool dwelling) {
  if (!written && dwelling) return {Step::lodgers, Step::pool};
  if (!written) return {Step::heirs, Step::kin, Step::role, Step::pool};
  std::vector<Step> steps;
  for (const Value item : written.items()) {
    const std::optional<std::size_t> index = item.one_of("step", step_names());
    if (!index) continue;
    const auto step = static_cast<Step>(*index);
    if (std::ranges::count(steps, step) > 0)
      item.error(quote(item.node().text) + " is listed twice");
    else if (step == Step::lodgers && !dwelling)
      item.error("only a dwelling is offered to lodgers; add 'dwelling: true'");
    steps.push_back(step);
  }
  return steps;
}

void check_specialisation(const Loading& loading, const Chain& chain, Value written) {
  if (!written || loading.diagnostics.error_count() > 0) return;
  if (chain.pools.empty()) written.error("a 'specialisation' is asked of wanderers; add a 'pool'");
  for (const PoolRef ref : chain.pools) {
    const PoolDef& pool = loading.world.pools[ref];
    if (std::ranges::none_of(pool.kinds, [&](const PoolKind& it) {
          return loading.world.kinds[it.kind].specialisation == chain.specialisation;
        }))
      written.error(fmt::format("no kind of the pool {} has the specialisation {}",
                                quote(pool.name), quote(chain.specialisation)));
  }
}

void read_chain(Loading& loading, Fields& fields, RoleDef& role) {
  Chain& chain = role.chain;
  chain.steps = read_steps(fields.optional("succession"), role.dwelling);
  chain.pools = loading.find_all(fields.optional("pool"), loading.world.pools, "pool");
  chain.specialisation = fields.optional("specialisation").name().value_or("");
  check_specialisation(loading, chain, fields.optional("specialisation"));
  chain.group = role.secrecy.secret ? "secret" : "work";
  if (role.dwelling) {
    fields.optional("group").error("all dwellings are of one group, since nobody has two");
    chain.group = "dwelling";
  } else {
    chain.group = fields.optional("group").name().value_or(chain.group);
  }
  chain.wait = loading.span_of(fields.optional("wait"), role.dwelling ? game_day : GameSpan{});
  if (const Value retry = fields.optional("retry")) chain.retry = read_interval(loading, retry, {});
  if (const Value patience = fields.optional("patience"))
    chain.patience = read_interval(loading, patience, {});
  for (const auto& [key, step] :
       {std::pair("heirs", Step::heirs), std::pair("deputies", Step::role),
        std::pair("pool", Step::pool)}) {
    if (std::ranges::count(chain.steps, step) == 0)
      fields.optional(key).warning(
          fmt::format("{} is not used, since 'succession' lacks the step {}", quote(key),
                      quote(step_names()[static_cast<std::size_t>(step)])));
  }
}

void read_posts(Loading& loading, Fields& fields, RoleDef& role) {
  role.home = loading.find(fields.optional("home"), loading.world.atlas.sectors, "sector");
  role.essential = fields.optional("essential").boolean().value_or(false);
  role.dwelling = fields.optional("dwelling").boolean().value_or(false);
  role.on_shift = fields.optional("on_shift").integer_or(1, max_on_shift, 0);
  role.kind = find_persons_kind(loading, fields.optional("kind"));
  read_chain(loading, fields, role);
}

Kit read_kit(Loading& loading, Fields& fields) {
  Kit kit{read_stacks(loading, fields.optional("carries"))};
  kit.wears = read_wears(loading, fields.optional("wears"), kit.carries);
  return kit;
}

LineRef read_line(Loading& loading, Value written) {
  const LineRef line = loading.find(written, loading.world.lines, "line");
  try {
    if (line)
      verbs::check_parameters(loading.world.lines[line],
                              {{"player", ""}, {"name", ""}, {"title", ""}});
  } catch (const std::invalid_argument& missing) {
    written.error(std::string(missing.what()) + "; a role gives player, name and title");
  }
  return line;
}

void read_service(Loading& loading, Fields& fields, RoleDef& role) {
  const World& world = loading.world;
  Service& service = role.service;
  service.talk = read_line(loading, fields.optional("talk"));
  service.vacant = read_line(loading, fields.optional("vacant"));
  service.range_m = fields.optional("range")
                        .number(1, world.atlas.scaled_for_any(max_range_m))
                        .value_or(service.range_m);
  const Value written = fields.optional("shop");
  service.shop = loading.find(written, world.containers, "container");
  if (!service.shop) return;
  const ContainerDef& shop = world.containers[service.shop];
  if (shop.sort != ContainerSort::shop)
    written.error(quote(shop.name) + " is a chest; give it 'sort: shop'");
  else if (role.home && shop.location.map && world.atlas.sector_of(shop.location.map) != role.home)
    written.error(quote(shop.name) + " must stand in the role's home sector");
  for (const RoleDef& other : world.roles)
    if (other.service.shop == service.shop)
      written.error(quote(shop.name) + " is kept by the role " + quote(other.name) + " already");
}

void read_secrecy(Loading& loading, Fields& fields, RoleDef& role) {
  const World& world = loading.world;
  Secrecy& secrecy = role.secrecy;
  secrecy.secret = fields.optional("secret").boolean().value_or(false);
  if (!secrecy.secret) {
    for (const char* key : {"cover", "uncover_within"})
      fields.optional(key).error(quote(key) + " is for a secret role; add 'secret: true'");
    return;
  }
  secrecy.cover = loading.find(fields.optional("cover"), world.activities, "activity");
  secrecy.uncover_m = fields.optional("uncover_within")
                          .number(0, world.atlas.scaled_for_any(max_range_m))
                          .value_or(secrecy.uncover_m);
  for (const char* key : {"kind", "shop", "vacant", "dwelling"})
    fields.optional(key).error("a secret role has no " + quote(key) + ", which everyone would see");
  for (const ItemRef item : role.kit.wears) {
    for (const Modifier& modifier : world.items[item].modifiers)
      if (modifier.stat == stat::health || modifier.stat == stat::shield ||
          modifier.stat == stat::speed)
        fields.optional("wears").error(
            fmt::format("{} would give a secret role away, since everyone sees its wearer's {}",
                        quote(world.items[item].name), world.stats[modifier.stat].name));
  }
}

void check_attire(const World& world, const RoleDef& role, Value wears) {
  for (const RoleDef& other : world.roles) {
    if (other.secrecy.secret == role.secrecy.secret) continue;
    for (const ItemRef item : role.kit.wears)
      if (std::ranges::count(other.kit.wears, item) > 0)
        wears.error(fmt::format("{} is worn by {} too, and a secret role's clothes are never shown",
                                quote(world.items[item].name), quote(other.name)));
  }
}

RoleDef read_role(Loading& loading, Promises& promises, Value definition) {
  const World& world = loading.world;
  RoleDef role{.name = definition.node().key};
  Fields fields(definition);
  role.title = fields.optional("title").name().value_or("");
  role.is_protected = fields.optional("protected").boolean().value_or(false);
  role.workplaces = loading.find_all(fields.optional("workplace"), world.atlas.places, "place");
  role.kit = read_kit(loading, fields);
  read_secrecy(loading, fields, role);
  role.scenarios =
      loading.find_all(fields.optional("scenarios"), loading.world.scenarios, "scenario");
  check_attire(world, role, fields.optional("wears"));
  if (fields.optional("home")) {
    read_posts(loading, fields, role);
    promises.heirs.push_back({.role = {world.roles.size()}, .names = fields.optional("heirs")});
    promises.deputies.push_back({{world.roles.size()}, fields.optional("deputies")});
  } else {
    for (const char* key :
         {"essential", "dwelling", "on_shift", "kind", "vacant", "succession", "heirs", "deputies",
          "pool", "specialisation", "group", "wait", "retry", "patience"})
      fields.optional(key).error(quote(key) + " is for a role with posts; give it a 'home'");
  }
  role.chain.rank = fields.optional("rank").integer_or(0, max_rank, role.essential ? 1 : 0);
  read_service(loading, fields, role);
  // These are read by load_tasks, since their conditions may name any role.
  for (const char* key : {"tasks", "base", "retreat"}) fields.optional(key);
  return role;
}

}  // namespace

void load_roles(Loading& loading, Promises& promises) {
  World& world = loading.world;
  std::set<std::string> kit_items;
  promises.roles = loading.yaml_definitions("roles.yaml", "role");
  for (const Value definition : promises.roles) {
    const RoleRef role = world.roles.add(read_role(loading, promises, definition));
    for (const Stack& stack : world.roles[role].kit.carries) kit_items.insert(stack.item);
  }
  world.society.kit_items.assign(kit_items.begin(), kit_items.end());
}

}  // namespace yonder::formats
