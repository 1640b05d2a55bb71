#include "formats/tiled/tiled_files.h"

#include <fmt/core.h>

#include <algorithm>

#include "formats/text_file.h"
#include "formats/tiled/json_markup.h"

namespace yonder::formats {

Origin TiledFiles::File::origin_at(std::ptrdiff_t offset) const {
  const auto earlier = std::ranges::lower_bound(line_ends, offset) - line_ends.begin();
  return {name, static_cast<int>(earlier) + 1};
}

bool TiledFiles::parse(const std::string& text, File& file) {
  // Each of these takes many times its own size once it is parsed.
  for (const char mark : {'<', '=', '{', ':', '\n'}) marks_ += std::ranges::count(text, mark);
  if (marks_ > max_map_marks) {
    diagnostics_.error({file.name},
                       fmt::format("a map may have {} elements, attributes and lines in all; "
                                   "choose Base64 as its layer format",
                                   max_map_marks));
    return false;
  }
  for (std::size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 1))
    file.line_ends.push_back(static_cast<std::ptrdiff_t>(at));
  const std::size_t first = text.find_first_not_of(" \t\n");
  const char opening = first == std::string::npos ? ' ' : text[first];
  const bool is_named_as_json = file.name.ends_with('j') || file.name.ends_with(".json");
  const bool is_json = opening == '{' || opening == '[' || (is_named_as_json && opening != '<');
  std::optional<MarkupFault> fault;
  if (is_json) {
    fault = restate_as_xml(text, file.document);
  } else if (const pugi::xml_parse_result parsed = file.document.load_buffer(
                 text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
             !parsed) {
    fault = {parsed.offset, parsed.description()};
  }
  if (!fault) return true;
  diagnostics_.error(
      file.origin_at(fault->offset),
      fmt::format("cannot read this as {}: {}", is_json ? "JSON" : "XML", fault->cause));
  return false;
}

Element TiledFiles::open(const std::string& file) {
  const auto [entry, added] = files_.try_emplace(file);
  File& opened = entry->second;
  if (added) {
    opened.name = file;
    const std::optional<std::string> text =
        read_text_file(folder_, file, bytes_left_, diagnostics_);
    if (text) bytes_left_ -= std::min(bytes_left_, text->size());
    if (!text || !parse(*text, opened)) opened.document.reset();
    owners_[opened.document.root()] = &opened;
  }
  return opened.document.document_element();
}

Element TiledFiles::follow(Element from, const char* attribute) {
  const std::filesystem::path beside =
      std::filesystem::path(owners_.at(from.root())->name).parent_path();
  const std::string file = (beside / from.attribute(attribute).value()).lexically_normal();
  if (files_.contains(file)) return open(file);
  if (std::error_code absent; !std::filesystem::exists(folder_ / file, absent)) return {};
  if (files_.size() <= max_linked_files) return open(file);
  error(from, fmt::format("a map may name {} other files at most", max_linked_files));
  return {};
}

Element TiledFiles::tileset_of(Element entry) {
  return entry.attribute("source") ? follow(entry, "source") : entry;
}

TilesetTile TiledFiles::locate(Element user, std::uint32_t tile_id) {
  const auto [tilesets, is_new_file] = tilesets_.try_emplace(user.root());
  if (is_new_file) {
    for (const Element entry :
         owners_.at(user.root())->document.document_element().children("tileset"))
      tilesets->second[whole(entry, "firstgid", 1, tile_id_bits)] = tileset_of(entry);
  }
  const auto after = tilesets->second.upper_bound(tile_id & tile_id_bits);
  if (after == tilesets->second.begin()) return {};
  const auto& [first_id, tileset] = *std::prev(after);

  const auto [tiles, is_new_tileset] = tiles_.try_emplace(tileset);
  if (is_new_tileset)
    for (const Element tile : tileset.children("tile"))
      tiles->second[tile.attribute("id").as_llong()] = tile;
  const std::int64_t id = (tile_id & tile_id_bits) - first_id;
  const auto tile = tiles->second.find(id);
  return {tileset, tile == tiles->second.end() ? Element() : tile->second, id};
}

Origin TiledFiles::origin_of(Element element) const {
  const File& file = *owners_.at(element.root());
  for (Element holder = element; holder; holder = holder.parent())
    if (const pugi::xml_attribute offset = holder.attribute(json_offset))
      return file.origin_at(offset.as_llong());
  return file.origin_at(element.offset_debug());
}

void TiledFiles::error(Element element, std::string message) const {
  diagnostics_.error(origin_of(element), std::move(message));
}

float TiledFiles::pixels(Element element, const std::string& attribute,
                         const std::string& text) const {
  constexpr double max_pixels = 1e7;
  const Node written{Shape::scalar, origin_of(element), attribute, text};
  return Value(written, diagnostics_).number(-max_pixels, max_pixels).value_or(0);
}

float TiledFiles::pixels(Element element, const char* attribute) const {
  return pixels(element, attribute, element.attribute(attribute).as_string("0"));
}

std::int32_t TiledFiles::whole(Element element, const char* attribute, std::int32_t least,
                               std::int32_t most) const {
  const Node written{Shape::scalar, origin_of(element), attribute,
                     element.attribute(attribute).as_string("0")};
  return static_cast<std::int32_t>(Value(written, diagnostics_).integer(least, most).value_or(0));
}

std::string class_of(Element element) {
  const std::string type = element.attribute("type").value();
  return type.empty() ? element.attribute("class").value() : type;
}

}  // namespace yonder::formats
