// The custom properties of an object, a tile or a layer.
#pragma once

#include <string>
#include <vector>

#include "formats/tiled/tiled_files.h"
#include "formats/value.h"

namespace yonder::formats {

// With no inheritance. One of a custom class is a mapping, whose members have only their keys.
std::vector<Node> properties_of(Element element, const TiledFiles& files);

void warn_if_a_member(const std::string& name, const Node& property, Diagnostics& diagnostics);

// Unlike Fields it lets unknown properties be, since a map serves the client too.
class Properties {
 public:
  Properties(const std::vector<Node>& all, const Origin& owner, Diagnostics& diagnostics)
      : all_(all), owner_(owner), diagnostics_(diagnostics) {}

  // When it is absent, this warns of what may have been meant for it.
  Value optional(const std::string& name) const;
  Value required(const std::string& name) const;
  Value find(const std::string& name) const;

 private:
  const std::vector<Node>& all_;
  const Origin& owner_;
  Diagnostics& diagnostics_;
};

}  // namespace yonder::formats
