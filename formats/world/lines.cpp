#include "formats/world/lines.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <string>

#include "formats/world/wording.h"
#include "sim/core/text.h"
#include "sim/graph/language/expression.h"
#include "sim/society/variants.h"

namespace yonder::formats {
namespace {

constexpr std::size_t max_languages = 64;
constexpr std::size_t max_variants = 64;
constexpr std::size_t max_parameters = 16;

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
  explicit LineReader(Loading& loading) : wordings(loading.world.languages), loading_(loading) {}

  void read(Value definition);

  WordingReader wordings;
  std::vector<LineLink> links;

 private:
  void add_variant(LineDef& line, Value text, Value cue = {}, Value duration = {});
  void read_variants(LineDef& line, Value list, Value duration);
  void read_answers(LineDef& line, Value answers);
  void read_fields(LineDef& line, Value definition);

  Loading& loading_;
};

void LineReader::add_variant(LineDef& line, Value text, Value cue, Value duration) {
  LineVariant variant{.wording = wordings.read(text), .cue = cue.name().value_or("")};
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
    line.answers.push_back({entry.node().key, wordings.read(entry)});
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

}  // namespace

std::vector<LineLink> load_lines(Loading& loading, Value languages) {
  read_languages(languages, loading.world);
  LineReader reader(loading);
  for (const Value definition : loading.yaml_definitions("lines.yaml", "line"))
    reader.read(definition);
  reader.wordings.warn_of_untranslated();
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
