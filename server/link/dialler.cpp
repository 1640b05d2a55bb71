#include "server/link/dialler.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <utility>

#include "sim/state/world.h"

namespace yonder::link {

// Decodes on the network's thread, so that shards are read side by side.
class Dialler::ShardReceiver final : public Receiver {
 public:
  ShardReceiver(Dialler& dialler, const Peer& peer)
      : dialler_(dialler),
        world_(dialler.world_),
        lane_(dialler.lane_),
        link_(peer.link),
        silent_checks_(peer.silent_checks),
        reader_(*world_) {}

  void received(const std::string& message) override {
    if (ended_) return;
    *silent_checks_ = 0;
    try {
      NewsReader::Message read = reader_.read(message);
      if (std::holds_alternative<std::monostate>(read)) return;
      if (auto* news = std::get_if<News>(&read); news && news->frame)
        news->frame = counted(std::move(news->frame), message.size());
      lane_->post([&dialler = dialler_, id = link_, read = std::move(read)]() mutable {
        dialler.take(id, std::move(read));
      });
    } catch (const Malformed& error) {
      end(error.what(), /*refused=*/true);
    }
    if (*backlog_bytes_ > max_backlog_bytes)
      end("this gateway has fallen too far behind its frames", /*refused=*/false);
  }

  void closed(const std::string& why) override {
    end(printable(why), /*refused=*/why.starts_with(secret_refused));
  }

 private:
  // The frame counts as backlog until the last copy of the pointer is gone.
  std::shared_ptr<const Frame> counted(std::shared_ptr<const Frame> frame, std::size_t bytes) {
    *backlog_bytes_ += bytes;
    const Frame* plain = frame.get();
    return {plain, [kept = std::move(frame), backlog = backlog_bytes_, bytes](const Frame*) {
              *backlog -= bytes;
            }};
  }

  void end(std::string why, bool refused) {
    if (std::exchange(ended_, true)) return;
    lane_->post([&dialler = dialler_, id = link_, why = std::move(why), refused] {
      if (Entry* entry = dialler.find(id)) dialler.give_up(*entry, why, refused);
    });
  }

  Dialler& dialler_;
  std::shared_ptr<const World> world_;
  std::shared_ptr<Lane> lane_;
  LinkId link_;
  std::shared_ptr<std::atomic<int>> silent_checks_;
  std::shared_ptr<std::atomic<std::size_t>> backlog_bytes_ =
      std::make_shared<std::atomic<std::size_t>>(0);
  NewsReader reader_;
  bool ended_ = false;
};

Dialler::Dialler(std::shared_ptr<const World> world, Runtime& runtime, std::shared_ptr<Lane> lane,
                 Network& network, Owner& owner)
    : world_(std::move(world)),
      runtime_(runtime),
      lane_(std::move(lane)),
      network_(network),
      owner_(owner),
      pulse_at_(runtime.now()) {}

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

void Dialler::send(LinkId id, const Orders& orders) {
  if (const Entry* entry = find(id)) entry->second.pipe->send(write_orders(*world_, orders));
}

void Dialler::send_to_all(const Orders& orders) {
  const std::string bytes = write_orders(*world_, orders);
  for (const auto& [address, peer] : peers_)
    if (peer.shard) peer.pipe->send(bytes);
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
  peer.pipe->send(write_orders(*world_, {.hello = hello_to(peer)}));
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
