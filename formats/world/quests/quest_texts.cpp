// A quest's texts, which are written where they are used, and become lines of the world.
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <algorithm>

#include "formats/world/quests/reading.h"

namespace yonder::formats {
namespace {

using Voice = QuestReading::Voice;

// In the order of Mention::Of, from `title` on.
const std::vector<std::string>& aspect_names() {
  static const std::vector<std::string> names{"title", "cause", "died_at", "died_on", "died_in"};
  return names;
}

struct MentionReader {
  QuestReading& reading;
  Value text;
  Voice voice;
  const std::string& written;

  std::nullopt_t refuse(const std::string& why) const {
    text.error(fmt::format("in {{{}}}: {}", written, why));
    return std::nullopt;
  }

  std::optional<Mention> with_aspect(Whom whom, std::span<const std::string> rest) const {
    if (rest.empty()) return Mention{Mention::Of::name, std::move(whom)};
    const auto aspect = std::ranges::find(aspect_names(), rest.front());
    if (aspect == aspect_names().end() || rest.size() > 1)
      return refuse(unknown_name("detail", rest.back(), aspect_names()));
    if (whom.parts.size() > 1) return refuse("a group has only its names");
    if (whom.role && *aspect == "title") return refuse("a predecessor has no title");
    const auto of = static_cast<int>(Mention::Of::title) + (aspect - aspect_names().begin());
    return Mention{static_cast<Mention::Of>(of), std::move(whom)};
  }

  std::optional<Mention> of_role(RoleRef role, std::span<const std::string> rest) const {
    RoleDef& definition = reading.loading.world.roles[role];
    if (rest.empty() || rest.front() != "predecessor")
      return refuse(
          fmt::format("of a role, a text can name only {{{}.predecessor}}; the speaker is {{self}}",
                      definition.name));
    if (!definition.home) return refuse("the role is a membership, which has no predecessors");
    definition.remembers_predecessors = true;
    return with_aspect({.role = role}, rest.subspan(1));
  }

  std::optional<Mention> read() const {
    const std::vector<std::string> words = absl::StrSplit(written, '.');
    const std::span<const std::string> rest = std::span(words).subspan(1);
    const QuestDef& quest = reading.quest;
    if (written == "player") return Mention{Mention::Of::player};
    if (const PartRef part = quest.parts.find(words[0]))
      return with_aspect({.parts = {part}}, rest);
    if (const auto group = reading.groups.find(words[0]); group != reading.groups.end())
      return with_aspect({.parts = group->second}, rest);
    const RoleRef role = reading.loading.world.roles.find(words[0]);
    if (written != "self" && !role) {
      std::vector<std::string> known = quest.parts.names();
      known.insert(known.end(), {"player", "self"});
      return refuse(unknown_name("part", words[0], known));
    }
    if (voice == Voice::journal) return refuse("the journal can name only the player and the cast");
    return role ? of_role(role, rest) : Mention{Mention::Of::self};
  }
};

}  // namespace

Wording QuestReading::wording(Value text, Voice voice) {
  Wording read = wordings.read(text);
  std::vector<std::pair<std::string, std::string>> disguises;
  for (const std::string& written : parameters_in(read.texts[0])) {
    const std::optional<Mention> mention = MentionReader{*this, text, voice, written}.read();
    if (!mention) continue;
    const auto [known, is_new] = mentions.try_emplace(written, quest.mentions.size());
    if (is_new) quest.mentions.push_back(*mention);
    disguises.emplace_back("{" + written + "}", fmt::format("{{p{}}}", known->second));
  }
  for (std::string& translation : read.texts) absl::StrReplaceAll(disguises, &translation);
  return read;
}

LineRef QuestReading::line(const std::string& path, Value text, Voice voice, Value cue,
                           std::vector<AnswerDef> answers) {
  if (!text) return {};
  LineVariant variant{.wording = wording(text, voice), .cue = cue.name().value_or("")};
  std::string all_texts = variant.wording.texts[0];
  variant.parameters = parameters_in(all_texts);
  variant.duration_ticks = time_to_say(all_texts);
  for (const AnswerDef& answer : answers) all_texts += answer.wording.texts[0];
  const std::string name = quest.name + "#" + path;
  const LineRef added = loading.world.lines.add({.name = name,
                                                 .variants = {std::move(variant)},
                                                 .answers = std::move(answers),
                                                 .parameters = parameters_in(all_texts),
                                                 .of_a_quest = true});
  if (!added) text.error("another line has the name " + quote(name));
  return added;
}

}  // namespace yonder::formats
