// What clients send goes through the gateway's intake to a running sector. An input is a series of
// requests, each after a byte whose lowest bit picks the player and whose rest is the length.
#include <stdexcept>

#include "server/gateway/intake.h"
#include "sim/far/containers.h"
#include "tests/fuzz/targets/market.h"
#include "tests/fuzz/targets/targets.h"
#include "yonder/v1/game_service.pb.h"

namespace yonder::test {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

constexpr int most_requests = 16;

void fill_in(Message& message, RecordId entity);

// Entities' ids are hashes, which no fuzzer would guess.
void fill_in(Message& message, const FieldDescriptor* field, RecordId entity) {
  const google::protobuf::Reflection& access = *message.GetReflection();
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_UINT64: access.SetUInt64(&message, field, entity.value); break;
    case FieldDescriptor::CPPTYPE_UINT32: access.SetUInt32(&message, field, 1); break;
    case FieldDescriptor::CPPTYPE_INT64: access.SetInt64(&message, field, 1); break;
    case FieldDescriptor::CPPTYPE_FLOAT: access.SetFloat(&message, field, 9); break;
    case FieldDescriptor::CPPTYPE_BOOL: access.SetBool(&message, field, true); break;
    case FieldDescriptor::CPPTYPE_ENUM: access.SetEnumValue(&message, field, 2); break;
    case FieldDescriptor::CPPTYPE_STRING: access.SetString(&message, field, "coins"); break;
    case FieldDescriptor::CPPTYPE_MESSAGE:
      fill_in(field->is_repeated() ? *access.AddMessage(&message, field)
                                   : *access.MutableMessage(&message, field),
              entity);
      break;
    default: break;
  }
}

void fill_in(Message& message, RecordId entity) {
  // Backwards, so that the first of a choice of fields stays.
  for (int nth = message.GetDescriptor()->field_count() - 1; nth >= 0; --nth)
    fill_in(message, message.GetDescriptor()->field(nth), entity);
}

// Each action, aimed at each sort of entity, by both players.
std::vector<std::string> command_seeds() {
  const Market market;
  const google::protobuf::OneofDescriptor& actions =
      *v1::Command::descriptor()->FindOneofByName("action");
  std::vector<std::string> seeds;
  for (int nth = 0; nth < actions.field_count(); ++nth) {
    std::string& seed = seeds.emplace_back();
    int sender = 0;
    for (const RecordId entity : {market.bo, market.ada, market.monster(), market.person("ann"),
                                  far::container_id("shop"), far::container_id("chest")}) {
      v1::PlayRequest request;
      fill_in(*request.mutable_command(), actions.field(nth), entity);
      seed += static_cast<char>(request.ByteSizeLong() * 2 + sender++ % 2);
      seed += request.SerializeAsString();
    }
  }
  return seeds;
}

bool take_commands(const std::string& input) {
  Market market;
  static const Lexicon lexicon(market.world);
  Directory connected;
  connected.add(market.ada, "ada");
  connected.add(market.bo, "bo");
  std::size_t sent = 0;
  std::size_t at = 0;
  for (int nth = 0; nth < most_requests && at < input.size(); ++nth) {
    const auto head = static_cast<std::uint8_t>(input[at]);
    const std::string bytes = input.substr(at + 1, head / 2);
    at += 1 + bytes.size();
    sequence_in(bytes);
    v1::PlayRequest request;
    if (!request.ParseFromString(bytes)) continue;
    const Reading reading = read_action(lexicon, connected, request.command());
    const auto* action = std::get_if<command::Action>(&reading);
    if (!action) continue;
    market.send({.player = head % 2 == 0 ? market.ada : market.bo,
                 .action = *action,
                 .id = request.command().id(),
                 .at_tick = request.command().at_tick()});
    market.run(tick_seconds);
    ++sent;
  }
  market.run(2 * tick_seconds);
  if (const std::vector<std::string> broken = market.violations(); !broken.empty())
    throw std::logic_error(broken.front());
  return sent > market.refusals.size();
}

}  // namespace

FuzzTarget commands_target() {
  return {"commands", command_seeds, take_commands};
}

}  // namespace yonder::test
