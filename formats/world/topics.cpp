// The events that scenarios may listen for.
#include "formats/world/parts.h"

namespace yonder::formats {

void load_topics(Loading& loading, Value section) {
  Catalog<TopicDef>& topics = loading.world.topics;
  for (const std::string_view name : topic::built_in) topics.add({std::string(name)});
  Fields fields(section);
  for (const Value event : fields.optional("events").items()) {
    const std::optional<std::string> name = event.name();
    if (!name || topics.add({*name})) continue;
    event.error(quote(*name) + (topic::is_contents_own(topics.find(*name))
                                    ? " is listed twice"
                                    : " is the name of a built-in event"));
  }
  for (const Value event : fields.optional("world_wide").items()) {
    const TopicRef ref = loading.find(event, topics, "event");
    if (ref && ref != topic::died && !topic::is_contents_own(ref))
      event.error("only 'died' and the world's own events can be world-wide");
    else if (ref)
      topics[ref].world_wide = true;
  }
}

}  // namespace yonder::formats
