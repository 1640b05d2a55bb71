// Tiled's JSON says the same as its XML. It is restated as that, so that one reader serves both.
#pragma once

#include <pugixml.hpp>

#include <cstddef>
#include <optional>
#include <string>

namespace yonder::formats {

// Of each element that was restated: how many bytes of the text came before it.
constexpr const char* json_offset = "#offset";
// The tag of an object that has none in XML. Its members are its attributes.
constexpr const char* json_other = "other";

struct MarkupFault {
  std::ptrdiff_t offset = 0;
  std::string cause;
};

// Of a map, a tileset or a template.
std::optional<MarkupFault> restate_as_xml(const std::string& json, pugi::xml_document& document);

}  // namespace yonder::formats
