// The encodings in which Tiled saves a layer's tiles.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace yonder::formats {

struct LayerData {
  std::vector<std::uint32_t> tile_ids;  // global ids with their flip bits, row by row
  std::string problem;                  // empty when there are exactly as many as were expected
};

LayerData decode_layer(std::string_view text, std::string_view encoding,
                       std::string_view compression, std::size_t tile_count);

}  // namespace yonder::formats
