#include "formats/tiled/properties.h"

#include <fmt/core.h>

#include <algorithm>

#include "formats/tiled/json_markup.h"
#include "formats/tiled/map_names.h"
#include "sim/core/text.h"

namespace yonder::formats {
namespace {

// Those of classes within its class too.
std::vector<Node> members_of(Element property) {
  std::vector<Node> members;
  for_each_within(property, [&](Element part) {
    if (part.name() == std::string_view("property")) {
      members.push_back({.key = part.attribute("name").value()});
    } else if (part.name() == std::string_view(json_other)) {
      for (const pugi::xml_attribute member : part.attributes())
        members.push_back({.key = member.name()});
    }
  });
  return members;
}

}  // namespace

std::vector<Node> properties_of(Element element, const TiledFiles& files) {
  std::vector<Node> properties;
  for (const Element property : element.child("properties").children("property")) {
    const bool has_members = property.attribute("type").value() == std::string_view("class");
    properties.push_back({.shape = has_members ? Shape::mapping : Shape::scalar,
                          .origin = files.origin_of(property),
                          .key = property.attribute("name").value(),
                          .text = property.attribute("value").as_string(property.text().get()),
                          .children = members_of(property)});
  }
  return properties;
}

void warn_if_a_member(const std::string& name, const Node& property, Diagnostics& diagnostics) {
  const auto is_it = [&](const Node& member) { return same_name(member.key, name); };
  if (std::ranges::any_of(property.children, is_it))
    diagnostics.warning(property.origin,
                        fmt::format("{} is ignored inside {}; make it a property of its own",
                                    quote(name), quote(property.key)));
}

Value Properties::optional(const std::string& name) const {
  if (const Value value = find(name)) return value;
  for (const Node& property : all_) {
    if (const std::string hint = suggestion(property.key, {&name, 1}); !hint.empty())
      diagnostics_.warning(property.origin,
                           fmt::format("the property {} is ignored{}", quote(property.key), hint));
  }
  return {};
}

Value Properties::required(const std::string& name) const {
  const Value value = find(name);
  if (!value) diagnostics_.error(owner_, "this object needs the property " + quote(name));
  return value;
}

Value Properties::find(const std::string& name) const {
  Value found;
  for (const Node& property : all_) {
    if (!same_name(property.key, name)) continue;
    if (found) diagnostics_.error(property.origin, "there are two properties " + quote(name));
    found = Value(property, diagnostics_);
  }
  if (found) return found;
  for (const Node& property : all_) warn_if_a_member(name, property, diagnostics_);
  return {};
}

}  // namespace yonder::formats
