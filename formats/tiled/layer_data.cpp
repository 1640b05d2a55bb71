#include "formats/tiled/layer_data.h"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <fmt/core.h>
#include <zstd.h>

#define ZLIB_CONST
#include <zlib.h>

#include <optional>

#include "formats/diagnostics.h"

namespace yonder::formats {
namespace {

constexpr std::size_t bytes_per_tile = 4;

// These two give nothing for damaged data, and for data that would unpack beyond `max_bytes`.
std::optional<std::string> unpack_zlib(const std::string& packed, std::size_t max_bytes) {
  std::string bytes(max_bytes, '\0');
  z_stream stream{.next_in = reinterpret_cast<const Bytef*>(packed.data()),
                  .avail_in = static_cast<uInt>(packed.size()),
                  .next_out = reinterpret_cast<Bytef*>(bytes.data()),
                  .avail_out = static_cast<uInt>(bytes.size())};
  constexpr int or_gzip = 32;
  if (inflateInit2(&stream, MAX_WBITS + or_gzip) != Z_OK) return std::nullopt;
  const bool ended = inflate(&stream, Z_FINISH) == Z_STREAM_END;
  bytes.resize(stream.total_out);
  inflateEnd(&stream);
  return ended ? std::optional(std::move(bytes)) : std::nullopt;
}

std::optional<std::string> unpack_zstd(const std::string& packed, std::size_t max_bytes) {
  std::string bytes(max_bytes, '\0');
  const std::size_t size = ZSTD_decompress(bytes.data(), max_bytes, packed.data(), packed.size());
  if (ZSTD_isError(size)) return std::nullopt;
  bytes.resize(size);
  return bytes;
}

LayerData decode_base64(const std::string& text, std::string_view compression,
                        std::size_t tile_count) {
  std::optional<std::string> bytes(std::in_place);
  if (!absl::Base64Unescape(text, &*bytes)) return {.problem = "is not base64"};
  if (compression == "zlib" || compression == "gzip")
    bytes = unpack_zlib(*bytes, tile_count * bytes_per_tile);
  else if (compression == "zstd")
    bytes = unpack_zstd(*bytes, tile_count * bytes_per_tile);
  else if (!compression.empty())
    return {.problem = "has the unknown compression " + quote(compression)};
  if (!bytes || bytes->size() % bytes_per_tile != 0)
    return {.problem = "is damaged, or holds more tiles than the map"};

  LayerData data{.tile_ids = std::vector<std::uint32_t>(bytes->size() / bytes_per_tile)};
  for (std::size_t at = 0; at < bytes->size(); ++at) {
    const std::uint32_t byte = static_cast<std::uint8_t>((*bytes)[at]);
    data.tile_ids[at / bytes_per_tile] |= byte << 8 * (at % bytes_per_tile);
  }
  return data;
}

LayerData decode_csv(const std::string& text) {
  LayerData data;
  for (const auto cell : absl::StrSplit(text, ',')) {
    if (!absl::SimpleAtoi(cell, &data.tile_ids.emplace_back()))
      return {.problem = "has " + quote({cell.data(), cell.size()}) + " for a tile's id"};
  }
  return data;
}

}  // namespace

LayerData decode_layer(std::string_view text, std::string_view encoding,
                       std::string_view compression, std::size_t tile_count) {
  if (encoding != "csv" && encoding != "base64") {
    return {.problem = fmt::format("has the layer format {}; in the map's properties choose CSV or "
                                   "Base64",
                                   quote(encoding))};
  }
  const std::string bare(absl::StripAsciiWhitespace({text.data(), text.size()}));
  LayerData data =
      encoding == "csv" ? decode_csv(bare) : decode_base64(bare, compression, tile_count);
  if (data.problem.empty() && data.tile_ids.size() != tile_count)
    data.problem = fmt::format("has {} tiles in place of {}", data.tile_ids.size(), tile_count);
  return data;
}

}  // namespace yonder::formats
