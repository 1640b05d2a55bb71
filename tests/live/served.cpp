#include "tests/live/served.h"

#include <algorithm>
#include <csignal>
#include <stdexcept>
#include <utility>

#include "server/edge/address.h"
#include "tests/support/socket.h"

namespace yonder::test {
namespace {

using client::Picture;

std::vector<std::string> serve_command(const std::vector<std::string>& flags,
                                       const std::filesystem::path& world) {
  const auto given = [&](const char* flag) { return std::ranges::count(flags, flag) > 0; };
  std::vector<std::string> arguments{"serve", world};
  if (!given("--keys")) arguments.emplace_back("--dev");
  for (const char* listener : {"--game", "--admin", "--http", "--link"})
    if (!given(listener)) arguments.insert(arguments.end(), {listener, "127.0.0.1:0"});
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  return yonder_command(arguments);
}

std::string address_of(const std::string& listener, const std::string& log) {
  const std::size_t found = log.find(listener + " 127.", log.find("listening: "));
  if (found == std::string::npos) return {};
  const std::size_t start = found + listener.size() + 1;
  return log.substr(start, log.find_first_of(",\n", start) - start);
}

const v1::Entity* nearest(const Picture& picture,
                          const std::function<bool(const v1::Entity&)>& suits) {
  const auto distance = [&](const v1::Entity& entity) {
    return glm::distance(client::position_of(entity), picture.position());
  };
  const v1::Entity* best = nullptr;
  for (const auto& [handle, entity] : picture.entities)
    if (suits(entity) && (!best || distance(entity) < distance(*best))) best = &entity;
  return best;
}

const v1::Entity* nearest_of(const Picture& picture, const std::string& kind) {
  const auto& kinds = picture.welcome.definitions().kinds();
  const std::uint32_t kind_id = std::ranges::find(kinds, kind, &v1::Kind::name)->id();
  return nearest(picture, [&](const v1::Entity& entity) {
    return entity.condition().kind_id() == kind_id && entity.condition().health() > 0;
  });
}

}  // namespace

void insist(bool holds, const std::string& otherwise) {
  if (!holds) throw std::runtime_error(otherwise);
}

void await(const std::string& what, const std::function<bool()>& condition) {
  insist(eventually(condition), "waited in vain for " + what);
}

Served::Served(const std::vector<std::string>& flags, const std::filesystem::path& world)
    : process(serve_command(flags, world)) {
  eventually([&] { return has_logged("listening: ") || !process.running(); });
  const bool listens = has_logged("listening: ");
  const std::string log = process.err();
  if (!listens) {
    process.signal(SIGKILL);
    throw std::runtime_error("it did not listen, and ended with " + std::to_string(process.wait()) +
                             ":\n" + log);
  }
  game = address_of("game", log);
  admin = address_of("admin", log);
  http = address_of("http", log);
}

bool Served::is_ready() const {
  const Socket socket(parse_address(http).port);
  return socket.ask("GET /readyz HTTP/1.1\r\n\r\n").starts_with("HTTP/1.1 200");
}

Served& Served::when_ready() {
  const bool settled = eventually([&] { return !process.running() || is_ready(); });
  insist(settled && process.running(), "it never turned ready:\n" + process.err());
  return *this;
}

bool Served::has_logged(std::string_view text) const {
  return process.err().find(text) != std::string::npos;
}

nlohmann::json Served::ctl(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), "--json");
  const Finished finished = try_ctl(std::move(arguments));
  insist(finished.status == 0, finished.out + finished.err);
  return nlohmann::json::parse(finished.out);
}

Finished Served::try_ctl(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), {"ctl", "--admin", admin});
  return run_yonder(std::move(arguments));
}

std::vector<std::string> Served::ctl_command(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), {"ctl", "--admin", admin});
  return yonder_command(std::move(arguments));
}

std::uint32_t money_id(const Picture& picture) {
  return std::ranges::find_if(picture.welcome.definitions().items(), &v1::Item::currency)->id();
}

std::int64_t money_held(const Picture& picture) {
  return picture.count_of(money_id(picture));
}

void wait_in_sector(client::GameClient& player) {
  insist(player.wait_until(&Picture::in_sector), "the player never entered the world");
}

void wait_to_act(client::GameClient& player) {
  await("the player to act",
        [&] { return player.ask(client::stop()) == v1::REFUSAL_REASON_UNSPECIFIED; });
}

void must(client::GameClient& player, const v1::Command& command) {
  const v1::RefusalReason answer = player.ask(command);
  insist(answer == v1::REFUSAL_REASON_UNSPECIFIED,
         command.ShortDebugString() + " was refused as " + v1::RefusalReason_Name(answer));
}

void wait_for(const client::GameClient& player, const std::string& what,
              const std::function<bool(const Picture&)>& condition) {
  insist(player.wait_until(condition), "the player waited in vain for " + what);
}

v1::Contents open_nearest(client::GameClient& player, v1::ContainerSort sort) {
  v1::Entity found;
  wait_for(player, "a container", [&](const Picture& now) {
    const v1::Entity* best =
        nearest(now, [&](const v1::Entity& entity) { return entity.container_sort() == sort; });
    if (best) found = *best;
    return best != nullptr;
  });
  const Vec3 there = client::position_of(found);
  must(player, client::move_to(there));
  wait_for(player, "arrival", [&](const Picture& now) { return within(now.position(), there, 1); });
  must(player, client::open(found.id()));
  wait_for(player, "the contents", [&](const Picture& now) {
    return now.contents && now.contents->container_id() == found.id();
  });
  return player.picture().contents.value();
}

void pass_portal_to(client::GameClient& player, const std::string& map) {
  const Picture before = player.picture();
  const v1::Portal portal = *std::ranges::find(before.map.portals(), map, &v1::Portal::to_map);
  const Vec3 entry = client::to_vec3(portal.entry());
  player.ask(client::move_to(entry));
  player.wait_until([&](const Picture& now) { return within(now.position(), entry, 0.5F); });
  player.ask(client::use_portal(portal.id()));
  insist(player.wait_until(
             [&](const Picture& now) { return now.in_sector() && now.map.name() == map; }),
         "the player never reached " + map);
}

std::uint64_t attack(client::GameClient& player, const std::string& kind,
                     const std::function<bool(const Picture&)>& done) {
  insist(player.wait_until([&](const Picture& now) { return nearest_of(now, kind) != nullptr; }),
         "no " + kind + " came into view");
  const std::uint64_t id = nearest_of(player.picture(), kind)->id();
  constexpr int max_tries = 300;
  for (int tries = 0; !player.wait_until(done, std::chrono::milliseconds(200)); ++tries) {
    const Picture now = player.picture();
    insist(tries < max_tries && now.entity(id) != nullptr, "the " + kind + " got away");
    const v1::RefusalReason answer = player.ask(client::use_skill(now.welcome.skill_ids(0), id));
    if (answer == v1::REFUSAL_REASON_OUT_OF_RANGE || answer == v1::REFUSAL_REASON_OUT_OF_SIGHT)
      player.ask(client::move_to(client::position_of(*now.entity(id))));
  }
  return id;
}

}  // namespace yonder::test
