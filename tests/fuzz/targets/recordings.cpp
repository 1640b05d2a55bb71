// A recording is read, and what was read is written again.
#include "formats/recording/recording.h"
#include "tests/fuzz/targets/market.h"
#include "tests/fuzz/targets/targets.h"

namespace yonder::test {
namespace {

namespace recording = formats::recording;

std::vector<std::string> recording_seeds() {
  const Market market;
  const World& world = *market.world;
  const std::string header = recording::line_of(recording::Header{"market", 1, "0"});
  const Inputs inputs{
      .commands = {{market.ada, 1, 1, command::MoveTo{{1, 0, 2}}},
                   {market.bo, 1, 2, command::UseSkill{world.skills.find("hit"), market.ada}}},
      .mail = {{.to_record = market.ada, .message = Login{}}}};
  std::vector<std::string> seeds{header +
                                 recording::line_of(world, recording::Step{"near", 1, inputs}) +
                                 recording::line_of(recording::End{2})};
  for (const Record& record : market.driver.records())
    seeds.push_back(header + recording::line_of(world, recording::Start{"near", {}, {record}}));
  return seeds;
}

bool take_recording(const std::string& text) {
  static const ScratchDir folder;
  static const std::shared_ptr<const World> world = Market().world;
  try {
    recording::Reader reader(folder.write("fuzzed.jsonl", text));
    while (const auto entry = reader.next(*world)) {
      if (const auto* start = std::get_if<recording::Start>(&*entry))
        recording::line_of(*world, *start);
      if (const auto* step = std::get_if<recording::Step>(&*entry))
        recording::line_of(*world, *step);
    }
  } catch (const std::runtime_error& refusal) {
    require(std::string_view(refusal.what()).find("fuzzed.jsonl:") != std::string_view::npos,
            "a refusal names the file");
    return false;
  }
  return true;
}

}  // namespace

FuzzTarget recording_target() {
  return {"recording", recording_seeds, take_recording};
}

}  // namespace yonder::test
