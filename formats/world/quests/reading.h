// What the readers of one quest's file share.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "formats/world/loading.h"
#include "formats/world/wording.h"

namespace yonder::formats {

// Of its parts, groups, steps, stages, objectives, clues, exchanges and endings, each.
constexpr std::size_t max_in_quest = 200;

struct QuestReading {
  enum class Voice : std::uint8_t { journal, speech };

  Loading& loading;
  WordingReader& wordings;
  QuestDef& quest;
  std::map<std::string, std::vector<PartRef>> groups;
  std::map<std::string, std::size_t> mentions;  // as they are written
  std::size_t errors_before = loading.diagnostics.error_count();

  // So far. A check that rests on what was read earlier would otherwise repeat its error.
  bool is_sound() const { return loading.diagnostics.error_count() == errors_before; }

  // Of a list or a mapping, up to the limit.
  static std::vector<Value> bounded(std::vector<Value> values);

  template <class Definition>
  Ref<Definition> find(Value name, const Catalog<Definition>& catalog,
                       std::string_view sort) const {
    return loading.find(name, catalog, sort);
  }

  // Reports a name that is a person's and no role's.
  bool refuses_person(Value written, const std::string& name) const;
  // Parts and groups.
  std::vector<PartRef> parts(Value list) const;
  // Those, or else one role.
  Whom whom(Value written) const;
  std::shared_ptr<const Condition> condition(Value written) const;

  // Each is in quest_texts.cpp. A line is named for its path in the quest, and is none when the
  // text is absent.
  LineRef line(const std::string& path, Value text, Voice voice, Value cue = {},
               std::vector<AnswerDef> answers = {});
  Wording wording(Value text, Voice voice);
};

// In quest_cast.cpp. The endings must be named.
void read_cast(QuestReading& reading, Value cast, Value groups);
void read_plot(QuestReading& reading, Value plot);

// In quest_story.cpp. Names come first, since any of these may lead to any other.
void name_story(QuestReading& reading, Fields& fields);
void read_story(QuestReading& reading, Fields& fields);

}  // namespace yonder::formats
