#include "formats/recording/recording.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <charconv>

#include "sim/state/codec.h"
#include "sim/state/json_numbers.h"

namespace yonder::formats::recording {
namespace {

using Json = nlohmann::json;

constexpr int max_depth = 32;

std::string in_quotes(const std::string& text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json parse(const std::string& text) {
  return Json::parse(text, [](int depth, Json::parse_event_t, Json&) {
    if (depth > max_depth) throw std::runtime_error("it is nested too deeply");
    return true;
  });
}

// As text, since many readers of JSON would round 64 bits.
std::uint64_t read_hash(const Json& line) {
  const std::string text = line.at("hash");
  std::uint64_t hash = 0;
  const char* end = text.data() + text.size();
  if (text.empty() || std::from_chars(text.data(), end, hash, 16).ptr != end)
    throw std::runtime_error("its hash is not a hexadecimal number");
  return hash;
}

Start read_start(const World& world, const Json& line) {
  Start start{.sector = line.at("start"),
              .time = {whole_number<std::int64_t>(line.at("time"))},
              .hash = read_hash(line)};
  for (const Json& record : line.at("records"))
    start.records.push_back(
        decode(world, Row{{whole_number<std::uint64_t>(record.at("id"))}, record.dump()}));
  return start;
}

}  // namespace

std::string line_of(const Header& header) {
  return fmt::format("{{\"recording\":{},\"world\":{},\"seed\":{},\"fingerprint\":{}}}\n", format,
                     in_quotes(header.world_folder), header.seed, in_quotes(header.fingerprint));
}

std::string line_of(const World& world, const Start& start) {
  std::vector<std::string> records;
  records.reserve(start.records.size());
  for (const Record& record : start.records) records.push_back(encode(world, record).json);
  return fmt::format("{{\"start\":{},\"time\":{},\"hash\":\"{:016x}\",\"records\":[{}]}}\n",
                     in_quotes(start.sector), start.time.ms, start.hash, fmt::join(records, ","));
}

std::string line_of(const World& world, const Step& step) {
  return fmt::format("{{\"step\":{},\"tick\":{},\"hash\":\"{:016x}\",\"inputs\":{}}}\n",
                     in_quotes(step.sector), step.tick, step.hash, encode(world, step.inputs));
}

std::string line_of(const End& end) {
  return fmt::format("{{\"end\":{}}}\n", end.lines);
}

Reader::Reader(std::string path) : path_(std::move(path)), file_(path_, std::ios::binary) {
  if (!file_) throw std::runtime_error("cannot read " + path_);
  const std::optional<std::string> text = read_line();
  std::int64_t written_format = 0;
  try {
    const Json line = parse(text.value_or(""));
    written_format = whole_number<std::int64_t>(line.at("recording"));
    if (written_format == format)
      header_ = {line.at("world"), whole_number<std::uint64_t>(line.at("seed")),
                 line.value("fingerprint", "")};
  } catch (const std::exception&) {
    refuse("this is not a recording");
  }
  if (written_format != format)
    refuse(fmt::format("it is in format {}, and this release reads {}", written_format, format));
}

std::optional<std::variant<Start, Step, End>> Reader::next(const World& world) {
  const std::optional<std::string> text = read_line();
  if (!text) return std::nullopt;
  try {
    const Json line = parse(*text);
    if (line.contains("start")) return read_start(world, line);
    if (line.contains("end")) return End{whole_number<std::int64_t>(line.at("end"))};
    return Step{line.at("step"), whole_number<Tick>(line.at("tick")),
                decode_inputs(world, line.at("inputs").dump()), read_hash(line)};
  } catch (const std::exception& error) {
    refuse(error.what());
  }
}

std::optional<std::string> Reader::read_line() {
  ++line_;
  std::string text;
  for (char byte = 0; file_.get(byte); text += byte) {
    if (byte == '\n') return text;
    if (text.size() == max_line_bytes) refuse("the line is longer than any that a server writes");
  }
  return std::nullopt;
}

void Reader::refuse(std::string_view why) const {
  throw std::runtime_error(fmt::format("{}:{}: {}", path_, line_, why));
}

}  // namespace yonder::formats::recording
