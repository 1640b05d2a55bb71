#include "server/link/dialler.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <mutex>
#include <shared_mutex>
#include <utility>

#include "sim/state/world.h"

namespace yonder::link {

// What the receivers share. Each holds the lock from reading a message until it has posted it.
struct Dialler::Reading {
  std::shared_mutex mutex;
  std::shared_ptr<const World> world;
  std::atomic<std::uint64_t> bytes = 0;
};

// Decodes on the network's thread, so that shards are read side by side.
class Dialler::ShardReceiver final : public Receiver {
 public:
  ShardReceiver(Dialler& dialler, const Peer& peer)
      : dialler_(dialler),
        reading_(dialler.reading_),
        world_(dialler.world_),
        lane_(dialler.lane_),
        link_(peer.link),
        silent_checks_(peer.silent_checks),
        reader_(*world_) {}

  void received(const std::string& message) override {
    if (ended_) return;
    *silent_checks_ = 0;
    reading_->bytes += message.size();
    try {
      const std::shared_lock lock(reading_->mutex);
      if (world_ != reading_->world) {
        world_ = reading_->world;
        reader_.adopt(*world_);
      }
      NewsReader::Message read = reader_.read(message);
      if (std::holds_alternative<std::monostate>(read)) return;
      if (auto* news = std::get_if<News>(&read); news && news->frame)
        news->frame = backlog_.count(std::move(news->frame), message.size());
      lane_->post([&dialler = dialler_, id = link_, read = std::move(read)]() mutable {
        dialler.take(id, std::move(read));
      });
    } catch (const Malformed& error) {
      end(error.what(), /*refused=*/true);
    }
    if (backlog_.is_full()) end(too_far_behind, /*refused=*/false);
  }

  void closed(const std::string& why) override {
    end(printable(why), /*refused=*/why.starts_with(secret_refused));
  }

 private:
  void end(std::string why, bool refused) {
    if (std::exchange(ended_, true)) return;
    lane_->post([&dialler = dialler_, id = link_, why = std::move(why), refused] {
      if (Entry* entry = dialler.find(id)) dialler.give_up(*entry, why, refused);
    });
  }

  Dialler& dialler_;
  std::shared_ptr<Reading> reading_;
  std::shared_ptr<const World> world_;
  std::shared_ptr<Lane> lane_;
  LinkId link_;
  std::shared_ptr<std::atomic<int>> silent_checks_;
  Backlog backlog_;
  NewsReader reader_;
  bool ended_ = false;
};

Dialler::Dialler(std::shared_ptr<const World> world, Runtime& runtime, std::shared_ptr<Lane> lane,
                 Network& network, Owner& owner)
    : world_(std::move(world)),
      reading_(std::make_shared<Reading>()),
      runtime_(runtime),
      lane_(std::move(lane)),
      network_(network),
      owner_(owner),
      pulse_at_(runtime.now()) {
  reading_->world = world_;
}

void Dialler::list(const std::set<std::string>& addresses) {
  for (auto& [address, peer] : peers_) peer.listed = addresses.contains(address);
  std::erase_if(peers_, [](const Entry& it) { return !it.second.listed && !it.second.pipe; });
  for (const std::string& address : addresses)
    if (!peers_.contains(address))
      dial(*peers_.emplace(address, Peer{.identity = runtime_.entropy()}).first);
}

// Silence is counted in checks, so a gateway that was itself frozen blames nobody.
void Dialler::check() {
  const Instant now = runtime_.now();
  for (Entry& entry : peers_) {
    Peer& peer = entry.second;
    if (peer.pipe && ++*peer.silent_checks > silent_checks_to_give_up)
      give_up(entry, "it is silent", /*refused=*/false);
    if (!peer.pipe && peer.listed && now >= peer.dial_at) dial(entry);
  }
  if (now < pulse_at_) return;
  pulse_at_ = now + pulse_every;
  send_to_all({});
}

void Dialler::close_all() {
  for (auto& [address, peer] : peers_)
    if (peer.pipe) hang_up(peer);
  peers_.clear();
}

void Dialler::read_as(std::shared_ptr<const World> world, Task then) {
  const std::scoped_lock lock(reading_->mutex);
  reading_->world = std::move(world);
  lane_->post(std::move(then));
}

void Dialler::send(LinkId id, const Orders& orders) {
  if (const Entry* entry = find(id)) send(entry->second, write_orders(*world_, orders));
}

void Dialler::send_to_all(const Orders& orders) {
  const std::string bytes = write_orders(*world_, orders);
  for (const auto& [address, peer] : peers_)
    if (peer.shard) send(peer, bytes);
}

std::size_t Dialler::links() const {
  return std::ranges::count_if(peers_, [](const Entry& it) { return it.second.shard.has_value(); });
}

std::string Dialler::refusal() const {
  for (const auto& [address, peer] : peers_)
    if (peer.refused && peer.listed)
      return fmt::format("the shard at {}: {}", printable(address), peer.trouble);
  return {};
}

std::vector<ShardRoute> Dialler::listed() const {
  std::vector<ShardRoute> routes;
  for (const auto& [address, peer] : peers_)
    if (peer.listed) routes.push_back({address, peer.shard.has_value(), peer.trouble});
  return routes;
}

std::uint64_t Dialler::bytes_received() const {
  return reading_->bytes;
}

void Dialler::send(const Peer& peer, std::string message) {
  bytes_sent_ += message.size();
  peer.pipe->send(std::move(message));
}

Dialler::Entry* Dialler::find(LinkId id) {
  const auto found = std::ranges::find_if(
      peers_, [&](const Entry& it) { return it.second.pipe && it.second.link == id; });
  return found == peers_.end() ? nullptr : &*found;
}

Hello Dialler::hello_to(const Peer& peer) const {
  return {.world = world_->name, .identity = peer.identity, .attempt = peer.link};
}

void Dialler::dial(Entry& entry) {
  auto& [address, peer] = entry;
  peer.link = ++last_link_;
  peer.silent_checks = std::make_shared<std::atomic<int>>(0);
  peer.pipe = network_.dial(address, std::make_shared<ShardReceiver>(*this, peer));
  send(peer, write_orders(*world_, {.hello = hello_to(peer)}));
}

void Dialler::take(LinkId id, NewsReader::Message message) {
  Entry* entry = find(id);
  if (!entry) return;
  if (auto* news = std::get_if<News>(&message))
    owner_.heard(id, std::move(*news));
  else if (const auto* hello = std::get_if<Hello>(&message))
    greet(*entry, *hello);
  else
    give_up(*entry, std::get<NewsReader::Refused>(message).why, /*refused=*/true);
}

void Dialler::greet(Entry& entry, const Hello& hello) {
  auto& [address, peer] = entry;
  const auto is_it = [&](const Entry& other) { return other.second.shard == hello.identity; };
  if (const std::string why = mismatch(hello_to(peer), hello); !why.empty()) {
    give_up(entry, why, /*refused=*/true);
  } else if (own_shard_ == hello.identity || std::ranges::any_of(peers_, is_it)) {
    give_up(entry, "it is linked already, by another address", /*refused=*/false);
    peer.dial_at = runtime_.now() + wait_after_refusal;
  } else {
    spdlog::info("linked to the shard at {}", printable(address));
    peer.shard = hello.identity;
    peer.trouble.clear();
    peer.refused = false;
    owner_.opened(peer.link);
    owner_.changed();
  }
}

void Dialler::give_up(Entry& entry, const std::string& why, bool refused) {
  auto& [address, peer] = entry;
  // Once for each spell of trouble, and again for each new reason to refuse.
  if (peer.trouble.empty() || (refused && why != peer.trouble)) {
    spdlog::log(peer.shard && !refused ? spdlog::level::info : spdlog::level::warn,
                "no link to the shard at {}: {}", printable(address), why);
    peer.trouble = why;
  }
  peer.refused = refused;
  peer.dial_at = runtime_.now() + (refused ? wait_after_refusal : std::chrono::seconds(0));
  hang_up(peer);
  owner_.changed();
}

void Dialler::hang_up(Peer& peer) {
  std::exchange(peer.pipe, nullptr)->close();
  if (std::exchange(peer.shard, std::nullopt)) owner_.broke(peer.link);
}

}  // namespace yonder::link
