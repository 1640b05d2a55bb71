#include <fmt/core.h>

#include <algorithm>

#include "server/link/wire.h"
#include "sim/state/codec.h"
#include "sim/state/world.h"

namespace yonder::link {
namespace {

constexpr std::size_t max_printed_bytes = 300;

void read_command(const World& world, const v1::Command& in, Orders& orders) {
  try {
    orders.commands.push_back({{in.player()},
                               in.login(),
                               in.sequence(),
                               decode_action(world, in.action_json()),
                               in.id(),
                               in.at_tick()});
  } catch (const std::exception& error) {
    if (in.sequence() == 0) return;
    orders.refused.push_back(
        {{in.player()},
         in.login(),
         in.sequence(),
         Refusal::unknown_command,
         "the sector's content or version lacks what it names: " + printable(error.what())});
  }
}

}  // namespace

std::string mismatch(const Hello& gateway, const Hello& shard) {
  if (gateway.world != shard.world) {
    return fmt::format("the gateway has the world '{}', and the shard has '{}'",
                       printable(gateway.world), printable(shard.world));
  }
  if (gateway.protocols.overlap(shard.protocols)) return {};
  return fmt::format("the gateway speaks protocols {} to {}, and the shard {} to {}",
                     gateway.protocols.oldest, gateway.protocols.newest, shard.protocols.oldest,
                     shard.protocols.newest);
}

std::string printable(std::string_view text) {
  std::string line(text.substr(0, max_printed_bytes));
  std::ranges::replace_if(line, [](char sign) { return sign < ' ' || sign > '~'; }, '?');
  return line;
}

std::string write_orders(const World& world, const Orders& orders) {
  v1::GatewayMessage out;
  if (orders.hello) write(*orders.hello, *out.mutable_hello());
  write_ids(orders.follow, *out.mutable_follow());
  write_ids(orders.unfollow, *out.mutable_unfollow());
  if (orders.sector) out.set_sector(world.atlas.sectors[orders.sector].name);
  out.set_epoch(orders.epoch);
  out.set_afresh(orders.afresh);
  for (const Command& command : orders.commands) {
    v1::Command& added = *out.add_commands();
    added.set_player(command.player.value);
    added.set_login(command.login);
    added.set_sequence(command.sequence);
    added.set_action_json(encode(world, command.action));
    added.set_id(command.id);
    added.set_at_tick(command.at_tick);
  }
  return out.SerializeAsString();
}

Orders read_orders(const World& world, const std::string& bytes) {
  v1::GatewayMessage in;
  if (!in.ParseFromString(bytes)) throw Malformed("a message is no GatewayMessage");
  Orders orders{.follow = read_ids(in.follow()),
                .unfollow = read_ids(in.unfollow()),
                .sector = world.atlas.sectors.find(in.sector()),
                .epoch = in.epoch(),
                .afresh = in.afresh()};
  if (in.has_hello()) orders.hello = read_hello(in.hello());
  // A reload has removed it, and the gateway is yet to hear that it has stopped.
  if (!orders.sector) return orders;
  for (const v1::Command& command : in.commands()) read_command(world, command, orders);
  return orders;
}

}  // namespace yonder::link
