// What people do, and who likes doing it.
#include "formats/world/schedules.h"
#include "sim/society/people.h"

namespace yonder::formats {

void load_temperaments(Loading& loading) {
  World& world = loading.world;
  for (const Value definition : loading.yaml_definitions("temperaments.yaml", "temperament")) {
    Fields fields(definition);
    TemperamentDef temperament{
        .name = definition.node().key,
        .share = fields.optional("share").number(0, max_activity_weight).value_or(1),
        .likes = std::vector<float>(world.activities.size(), 1)};
    for (const Value liking : fields.optional("likes").entries()) {
      if (const ActivityRef activity = loading.find_key(liking, world.activities, "activity"))
        temperament.likes[activity.index] = liking.number(0, max_activity_weight).value_or(1);
    }
    const Ref<TemperamentDef> ref = world.schedules.temperaments.add(std::move(temperament));
    for (const Value name : fields.optional("people").items()) {
      const RecordId person = find_person(loading, name);
      if (person && !world.schedules.given_temperaments.emplace(person, ref).second)
        name.error(quote(name.node().text) + " has a temperament already");
    }
  }
}

void load_activities(Loading& loading) {
  const Catalog<SpotType>& types = loading.world.schedules.spot_types;
  for (const Value definition : loading.yaml_definitions("activities.yaml", "activity")) {
    Fields fields(definition);
    const Value spot = fields.optional("spot");
    const std::optional<std::string> type = spot.name();
    if (type && !types.find(*type) && loading.worth_reporting("place"))
      spot.warning("plain spots will be used: " + unknown_name("spot", *type, types.names()));
    loading.world.activities.add({definition.node().key, types.find(type.value_or(""))});
  }
}

RecordId find_person(Loading& loading, Value name) {
  const Ref<PersonDef> person = loading.find(name, loading.world.people, "person");
  return person ? founder_id(loading.world.people[person]) : RecordId{};
}

}  // namespace yonder::formats
