#include "formats/world/lines.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <string>

#include "sim/core/text.h"
#include "sim/graph/language/expression.h"
#include "sim/society/variants.h"

namespace yonder::formats {
namespace {

constexpr std::size_t max_languages = 64;
constexpr std::size_t max_variants = 64;
constexpr std::size_t max_answers = 8;
constexpr std::size_t max_parameters = 16;
constexpr Tick longest_line_ticks = 60 * ticks_per_second;
constexpr Tick characters_per_second = 15;

// Whether every brace belongs to a {parameter}.
bool has_sound_braces(std::string_view text) {
  constexpr std::string_view word =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
  for (std::size_t open = 0; (open = text.find_first_of("{}")) != std::string_view::npos;) {
    const std::size_t close = text.find_first_not_of(word, open + 1);
    if (text[open] != '{' || close == std::string_view::npos || close == open + 1 ||
        text[close] != '}')
      return false;
    text.remove_prefix(close + 1);
  }
  return true;
}

// Empty when it is wrong.
std::string read_text(Value written) {
  std::string text = written.text().value_or("");
  if (has_sound_braces(text)) return text;
  written.error("braces in a line must enclose the name of a parameter, as in {attacker}");
  return "";
}

std::string listed(const std::vector<std::string>& parameters) {
  return parameters.empty() ? "no parameters" : "{" + absl::StrJoin(parameters, "}, {") + "}";
}

Tick time_to_say(std::string_view text) {
  const auto characters = static_cast<Tick>(characters_in(text));
  return std::min(ticks_per_second + characters * ticks_per_second / characters_per_second,
                  longest_line_ticks);
}

void read_languages(Value list, World& world) {
  std::vector<std::string> tags;
  std::set<std::string> seen;
  for (const Value item : list.items()) {
    const std::optional<std::string> tag = item.text();
    if (!tag) continue;
    if (!is_language_tag(*tag))
      item.refuse("a language tag, such as en or pt-BR");
    else if (!seen.insert(absl::AsciiStrToLower(*tag)).second)
      item.error(quote(*tag) + " is listed twice");
    else if (tags.size() == max_languages)
      item.error(fmt::format("a world has up to {} languages", max_languages));
    else
      tags.push_back(*tag);
  }
  if (!tags.empty()) world.languages = std::move(tags);
}

class LineReader {
 public:
  explicit LineReader(Loading& loading)
      : loading_(loading), languages_(loading.world.languages), untranslated_(languages_.size()) {}

  void read(Value definition);
  void warn_of_untranslated() const;

  std::vector<LineLink> links;

 private:
  Wording read_translations(Value written);
  Wording read_wording(Value written);
  void add_variant(LineDef& line, Value text, Value cue = {}, Value duration = {});
  void read_variants(LineDef& line, Value list, Value duration);
  void read_answers(LineDef& line, Value answers);
  void read_fields(LineDef& line, Value definition);

  Loading& loading_;
  const std::vector<std::string>& languages_;
  std::vector<std::vector<Value>> untranslated_;  // by Language
};

Wording LineReader::read_translations(Value written) {
  Wording wording{std::vector<std::string>(languages_.size())};
  std::vector<Value> sources(languages_.size());
  for (const Value entry : written.entries()) {
    const auto language = std::ranges::find(languages_, entry.node().key);
    if (language == languages_.end()) {
      entry.error("world.yaml has no " + quote(entry.node().key) + " among its 'languages'" +
                  suggestion(entry.node().key, languages_));
      continue;
    }
    sources[language - languages_.begin()] = entry;
    wording.texts[language - languages_.begin()] = read_text(entry);
  }
  if (!sources[0])
    written.error("there is no text in " + quote(languages_[0]) + ", the world's first language");
  if (wording.texts[0].empty()) return {{""}};
  const std::vector<std::string> wanted = parameters_in(wording.texts[0]);
  for (std::size_t index = 1; index < sources.size(); ++index) {
    const std::vector<std::string> found = parameters_in(wording.texts[index]);
    if (!wording.texts[index].empty() && found != wanted) {
      sources[index].error(fmt::format("the text in {} has {}, but that in {} has {}",
                                       quote(languages_[index]), listed(found),
                                       quote(languages_[0]), listed(wanted)));
    }
  }
  return wording;
}

Wording LineReader::read_wording(Value written) {
  Wording wording =
      written.is(Shape::mapping) ? read_translations(written) : Wording{{read_text(written)}};
  for (std::size_t index = 1; index < languages_.size(); ++index)
    if (!wording.texts[0].empty() && wording.nearest(static_cast<Language>(index)) == 0)
      untranslated_[index].push_back(written);
  return wording;
}

void LineReader::add_variant(LineDef& line, Value text, Value cue, Value duration) {
  LineVariant variant{.wording = read_wording(text), .cue = cue.name().value_or("")};
  variant.parameters = parameters_in(variant.wording.texts[0]);
  variant.duration_ticks = loading_.ticks_of(duration, time_to_say(variant.wording.texts[0]));
  if (variant.duration_ticks > longest_line_ticks) duration.refuse("60s or less");
  line.variants.push_back(std::move(variant));
}

void LineReader::read_variants(LineDef& line, Value list, Value duration) {
  bool always_suits = !line.variants.empty();
  for (const Value item : list.items()) {
    if (line.variants.size() == max_variants) {
      item.error(fmt::format("a line has up to {} variants", max_variants));
      return;
    }
    if (item.is(Shape::scalar)) {
      add_variant(line, item, {}, duration);
      always_suits = true;
      continue;
    }
    Fields fields(item);
    const Value when = fields.optional("when");
    if (when) links.push_back({{loading_.world.lines.size()}, line.variants.size(), when});
    always_suits |= !when;
    const Value own_duration = fields.optional("duration");
    add_variant(line, fields.required("text"), fields.optional("cue"),
                own_duration ? own_duration : duration);
  }
  if (!always_suits)
    list.error("the line needs a 'text', or a variant with no 'when', for when no condition holds");
}

void LineReader::read_answers(LineDef& line, Value answers) {
  for (const Value entry : answers.entries())
    line.answers.push_back({entry.node().key, read_wording(entry)});
  if (answers.is(Shape::mapping) && (line.answers.empty() || line.answers.size() > max_answers))
    answers.error(fmt::format("a question has from 1 to {} answers", max_answers));
  if (line.importance == Importance::chatter)
    answers.error("a question is never dropped, so it cannot be chatter");
}

void LineReader::read_fields(LineDef& line, Value definition) {
  Fields fields(definition);
  const std::vector<std::string> importances{"chatter", "ordinary", "important"};
  if (const auto at = fields.optional("importance").one_of("importance", importances))
    line.importance = static_cast<Importance>(*at);
  const Value variants = fields.optional("variants");
  const Value text = variants ? fields.optional("text") : fields.required("text");
  const Value cue = fields.optional("cue");
  const Value duration = fields.optional("duration");
  if (text || !variants)
    add_variant(line, text, cue, duration);
  else
    cue.error("a cue is a recording of one text; give each variant its own");
  if (variants) read_variants(line, variants, duration);
  read_answers(line, fields.optional("answers"));
}

void LineReader::read(Value definition) {
  LineDef line{.name = definition.node().key};
  if (definition.is(Shape::mapping))
    read_fields(line, definition);
  else
    add_variant(line, definition);

  std::string all_texts;
  for (const LineVariant& variant : line.variants) all_texts += variant.wording.texts[0];
  for (const AnswerDef& answer : line.answers) all_texts += answer.wording.texts[0];
  line.parameters = parameters_in(all_texts);
  if (line.parameters.size() > max_parameters)
    definition.error(fmt::format("a line has up to {} parameters", max_parameters));
  const auto is_silent = [](const LineVariant& variant) { return variant.cue.empty(); };
  if (std::ranges::any_of(line.variants, is_silent) &&
      !std::ranges::all_of(line.variants, is_silent))
    definition.warning("some of this line's variants have a cue, and some have none");
  loading_.world.lines.add(std::move(line));
}

// One warning for each language, since a translation that has just begun lacks nearly everything.
void LineReader::warn_of_untranslated() const {
  for (std::size_t index = 1; index < languages_.size(); ++index) {
    const std::vector<Value>& texts = untranslated_[index];
    if (texts.empty()) continue;
    texts.front().warning(
        fmt::format("this text{} has no translation into {}, so players get it in {}",
                    texts.size() > 1 ? fmt::format(", like {} more below,", texts.size() - 1) : "",
                    quote(languages_[index]), quote(languages_[0])));
  }
}

}  // namespace

std::vector<LineLink> load_lines(Loading& loading, Value languages) {
  read_languages(languages, loading.world);
  LineReader reader(loading);
  for (const Value definition : loading.yaml_definitions("lines.yaml", "line"))
    reader.read(definition);
  reader.warn_of_untranslated();
  return std::move(reader.links);
}

void link_lines(Loading& loading, const std::vector<LineLink>& links) {
  for (const auto& [line, variant, when] : links) {
    const std::optional<std::string> text = when.text();
    if (!text) continue;
    try {
      society::set_condition(loading.world, *text, loading.world.lines[line].variants[variant]);
    } catch (const graph::Mistake& mistake) {
      // It may name something that was lost to an error.
      if (loading.incomplete.empty()) when.error(std::string("in 'when': ") + mistake.what());
    }
  }
}

}  // namespace yonder::formats
