// A map's file, and the tilesets and templates that it names, each in XML or in JSON.
#pragma once

#include <pugixml.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "formats/value.h"

namespace yonder::formats {

// These two are of all those files together.
constexpr std::size_t max_map_bytes = 256 << 20;
constexpr std::int64_t max_map_marks = 16'000'000;  // elements, attributes and lines
constexpr std::size_t max_linked_files = 10'000;
constexpr std::uint32_t tile_id_bits = 0x0FFFFFFF;  // the rest flip and rotate the tile

using Element = pugi::xml_node;

struct TilesetTile {
  Element tileset;  // empty when its file is missing
  Element tile;     // empty when the tileset says nothing of it
  std::int64_t id = -1;
};

class TiledFiles {
 public:
  TiledFiles(std::filesystem::path folder, Diagnostics& diagnostics)
      : folder_(std::move(folder)), diagnostics_(diagnostics) {}

  // The file's root. It is empty, having said why, when the file cannot be read.
  Element open(const std::string& file);
  // The root of the file that the attribute names. One that is missing is not reported.
  Element follow(Element from, const char* attribute);

  // A tileset's own root, given its entry in a map or a template.
  Element tileset_of(Element entry);
  // `user` is any element of the map or the template whose id this is.
  TilesetTile locate(Element user, std::uint32_t tile_id);

  Diagnostics& diagnostics() const { return diagnostics_; }
  Origin origin_of(Element element) const;
  void error(Element element, std::string message) const;
  // An attribute that is absent counts as 0.
  float pixels(Element element, const char* attribute) const;
  float pixels(Element element, const std::string& attribute, const std::string& text) const;
  std::int32_t whole(Element element, const char* attribute, std::int32_t least,
                     std::int32_t most) const;

 private:
  struct File {
    std::string name;
    pugi::xml_document document;
    std::vector<std::ptrdiff_t> line_ends;

    Origin origin_at(std::ptrdiff_t offset) const;
  };
  using Numbered = std::map<std::int64_t, Element>;

  bool parse(const std::string& text, File& file);

  std::filesystem::path folder_;
  Diagnostics& diagnostics_;
  std::size_t bytes_left_ = max_map_bytes;
  std::int64_t marks_ = 0;
  std::map<std::string, File> files_;
  // These are by the root of a file or a tileset.
  std::map<Element, const File*> owners_;
  std::map<Element, Numbered> tilesets_;  // by the id of their first tile
  std::map<Element, Numbered> tiles_;
};

// Tiled 1.9 wrote `class` where every other release writes `type`.
std::string class_of(Element element);

// At any depth, and without recursion.
void for_each_within(Element holder, const auto& visit) {
  holder.find_node([&](Element part) {
    visit(part);
    return false;
  });
}

}  // namespace yonder::formats
