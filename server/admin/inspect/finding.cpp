// Each sector gives its first page after the token, which is an id, and those are merged.
#include <algorithm>

#include "server/admin/inspect/answers.h"
#include "server/admin/inspect/wire.h"
#include "server/admin/live/live_sectors.h"
#include "sim/inspect/search.h"

namespace yonder::admin::inspection {
namespace {

using FindResponse = v1::FindEntitiesResponse;

RecordType record_type_of(v1::EntityType type) {
  switch (type) {
    case v1::ENTITY_TYPE_UNSPECIFIED: return RecordType::none;
    case v1::ENTITY_TYPE_PLAYER: return RecordType::player;
    case v1::ENTITY_TYPE_PERSON: return RecordType::person;
    case v1::ENTITY_TYPE_MONSTER: return RecordType::monster;
    case v1::ENTITY_TYPE_MINION: return RecordType::minion;
    case v1::ENTITY_TYPE_CONTAINER: return RecordType::container;
    default: throw invalid("the type is not one of EntityType's");
  }
}

inspect::EntityFilter filter_of(const World& world, const v1::FindEntitiesRequest& request) {
  if (!request.name().empty()) check_text("name", request.name());
  if (!v1::EntityForm_IsValid(request.form())) throw invalid("the form is not one of EntityForm's");
  inspect::EntityFilter filter{.name = request.name(),
                               .kind = ref_if_given("kind", request.kind(), world.kinds),
                               .role = ref_if_given("role", request.role(), world.roles),
                               .type = record_type_of(request.type()),
                               .map = ref_if_given("map", request.map(), world.atlas.maps),
                               .place = ref_if_given("place", request.place(), world.atlas.places)};
  if (request.form() != v1::ENTITY_FORM_UNSPECIFIED)
    filter.form = static_cast<inspect::Form>(request.form() - 1);
  return filter;
}

// None when it could be any.
SectorRef only_sector(const World& world, const v1::FindEntitiesRequest& request) {
  const inspect::EntityFilter filter = filter_of(world, request);
  if (const SectorRef named = ref_if_given("sector", request.sector(), world.atlas.sectors))
    return named;
  if (filter.map) return world.atlas.sector_of(filter.map);
  return filter.place ? world.sector_of(filter.place) : SectorRef{};
}

}  // namespace

FindResponse find_everywhere(const Office& office, const v1::FindEntitiesRequest& request) {
  const std::shared_ptr<const World> world = office.world.get();
  const std::int32_t page_size = read_page_size(request.page_size());
  read_page_token(request.page_token());
  if (const SectorRef sector = only_sector(*world, request))
    return office.sectors.ask<FindResponse>(world->atlas.sectors[sector].name, request);

  const SectorAnswers<FindResponse> all = office.sectors.ask_all<FindResponse>(request);
  FindResponse out;
  out.mutable_absent_sectors()->Add(all.absent.begin(), all.absent.end());
  std::vector<const v1::EntitySummary*> found;
  bool has_more = false;
  for (const auto& [sector, page] : all.answers) {
    out.set_total(out.total() + page.total());
    has_more |= !page.next_page_token().empty();
    for (const v1::EntitySummary& entity : page.entities()) found.push_back(&entity);
  }
  // One who passes a gate while the sectors are asked may be in two answers.
  std::ranges::sort(found, {}, &v1::EntitySummary::id);
  found.erase(std::ranges::unique(found, {}, &v1::EntitySummary::id).begin(), found.end());
  has_more |= std::ssize(found) > page_size;
  found.resize(std::min<std::size_t>(found.size(), page_size));
  for (const v1::EntitySummary* entity : found) *out.add_entities() = *entity;
  if (has_more && !found.empty()) out.set_next_page_token(std::to_string(found.back()->id()));
  return out;
}

FindResponse find_entities(Visit& visit, const v1::FindEntitiesRequest& request) {
  const SectorState& state = visit.sector().state();
  const GameTime time = time_of(visit);
  const RecordId after{static_cast<std::uint64_t>(read_page_token(request.page_token()))};
  const inspect::Found found = inspect::find_entities(
      state, filter_of(state.now.world, request), time, after, read_page_size(request.page_size()));
  FindResponse out;
  out.set_total(found.total);
  for (const RecordId id : found.page)
    fill(*out.add_entities(), state, inspect::summarise(state, id, time));
  if (found.has_more) out.set_next_page_token(std::to_string(found.page.back().value));
  return out;
}

}  // namespace yonder::admin::inspection
