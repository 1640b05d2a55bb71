#include "server/link/hall.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <utility>

#include "sim/state/world.h"

namespace yonder::link {
namespace {

constexpr std::chrono::seconds complain_every{30};

}  // namespace

Hall::Hall(std::shared_ptr<const World> world, Runtime& runtime)
    : runtime_(runtime),
      hello_{.world = world->name, .identity = runtime.entropy()},
      world_(std::move(world)),
      hello_bytes_(write_hello(*world_, hello_)),
      next_complaint_(runtime.now()) {}

std::shared_ptr<const World> Hall::world() const {
  const std::scoped_lock lock(mutex_);
  return world_;
}

void Hall::adopt(std::shared_ptr<const World> world) {
  const std::string names = write_names(*world);
  const std::scoped_lock lock(mutex_);
  for (const auto& [run, hosted] : std::exchange(hosted_, {}))
    require(hosted.condition && is_final(*hosted.condition), "no sector runs through a reload");
  std::swap(world_, world);
  hello_bytes_ = write_hello(*world_, hello_);
  for (const auto& [id, seated] : seats_)
    if (seated.hello) seated.pipe->send(names);
}

// Sectors.

void Hall::open(Run run) {
  const std::scoped_lock lock(mutex_);
  hosted_.insert_or_assign(run, Hosted{Cast(run.first)});
}

Hall::Hearers Hall::published(News& news, const std::function<bool(RecordId)>& is_here) {
  const std::scoped_lock lock(mutex_);
  news.roll = hosted_.at({news.sector, news.epoch}).cast.note(*news.frame, is_here);
  return hearers_of(news);
}

Hall::Hearers Hall::confirmed(News& news) {
  const std::scoped_lock lock(mutex_);
  news.roll = hosted_.at({news.sector, news.epoch}).cast.complete(news.confirmations);
  return hearers_of(news);
}

Hall::Hearers Hall::reported(News& news) {
  const std::scoped_lock lock(mutex_);
  Hosted& hosted = hosted_.at({news.sector, news.epoch});
  if (is_final(*news.condition))
    hosted.cast = Cast(news.sector);
  else if (!hosted.condition)
    news.roll = hosted.cast.roll();
  hosted.condition = news.condition;
  return hearers_of(news);
}

void Hall::close(Run run, const World& world) {
  const std::scoped_lock lock(mutex_);
  if (&world == world_.get()) hosted_.erase(run);
}

Hall::Hearers Hall::hearers_of(const News& news) const {
  Hearers hearers{local_};
  for (const auto& [id, seated] : seats_)
    if (seated.hello) hearers.linked.push_back({id, seated.pipe, seated.fresh_starts});
  if (followers_.empty()) return hearers;
  for (const RecordId player : players_concerned(news)) {
    const auto following = followers_.find(player);
    if (following == followers_.end()) continue;
    for (const SeatId id : following->second)
      std::ranges::lower_bound(hearers.linked, id, {}, &Listener::seat)->followed.insert(player);
  }
  return hearers;
}

// What a newcomer is told goes out under the lock, so that it comes before any later news.

void Hall::announce(const Hear& hear) const {
  for (const auto& [run, hosted] : hosted_) {
    if (!hosted.condition || is_final(*hosted.condition)) continue;
    hear({.sector = run.first,
          .epoch = run.second,
          .condition = hosted.condition,
          .roll = hosted.cast.roll()});
  }
}

void Hall::recall(RecordId player, const Hear& hear) const {
  for (const auto& [run, hosted] : hosted_) {
    Confirmations recalled = hosted.cast.recall(player);
    if (!recalled.empty())
      hear({.sector = run.first, .epoch = run.second, .confirmations = std::move(recalled)});
  }
}

Hall::Hear Hall::sender_to(const Seat& to) const {
  return [this, &to](const News& news) { to.pipe->send(write_news(*world_, news)); };
}

void Hall::attach(Hear hear) {
  const std::scoped_lock lock(mutex_);
  require(!local_, "a process has one gateway");
  announce(hear);
  local_ = std::make_shared<const Hear>(std::move(hear));
}

void Hall::detach() {
  const std::scoped_lock lock(mutex_);
  local_.reset();
}

void Hall::recall(RecordId player) {
  const std::scoped_lock lock(mutex_);
  if (local_) recall(player, *local_);
}

// Linked gateways.

SeatId Hall::seat(std::shared_ptr<Pipe> pipe, const std::string& peer) {
  const std::scoped_lock lock(mutex_);
  seats_[++last_seat_] = {std::move(pipe), printable(peer)};
  if (seats_.size() > max_seats)
    turn_away(last_seat_, fmt::format("the shard has {} links already", max_seats));
  return last_seat_;
}

bool Hall::obey(SeatId id, const Orders& orders) {
  {
    const std::scoped_lock lock(mutex_);
    const auto seated = seats_.find(id);
    if (seated == seats_.end()) return false;
    seated->second.silent_pulses = 0;
    if (orders.hello.has_value() == seated->second.hello.has_value())
      throw Malformed("the first message, and no other, must be a hello");
    if (orders.hello) greet(id, *orders.hello);
    if (!seats_.contains(id)) return false;
    if (orders.afresh) {
      ++seated->second.fresh_starts;
      announce(sender_to(seated->second));
    }
    for (const RecordId player : orders.unfollow)
      if (seated->second.followed.erase(player) > 0) unfollow(id, player);
  }
  // One at a time, so that a gateway with thousands holds up no tick.
  return std::ranges::all_of(orders.follow, [&](RecordId player) { return follow(id, player); });
}

void Hall::greet(SeatId id, const Hello& hello) {
  if (const std::string why = mismatch(hello, hello_); !why.empty()) {
    turn_away(id, why);
    return;
  }
  // Commands that are still on their way by a link that was given up must not follow newer ones.
  const auto twin = std::ranges::find_if(seats_, [&](const auto& entry) {
    return entry.second.hello && entry.second.hello->identity == hello.identity;
  });
  if (twin != seats_.end()) {
    const bool is_stale = hello.attempt < twin->second.hello->attempt;
    remove(is_stale ? id : twin->first, "it has linked again");
    if (is_stale) return;
  }
  Seat& seated = seats_.at(id);
  seated.hello = hello;
  spdlog::info("the gateway at {} has linked", seated.peer);
  seated.pipe->send(hello_bytes_);
  announce(sender_to(seated));
}

bool Hall::follow(SeatId id, RecordId player) {
  const std::scoped_lock lock(mutex_);
  const auto seated = seats_.find(id);
  if (seated == seats_.end()) return false;
  if (seated->second.followed.insert(player).second) followers_[player].push_back(id);
  if (seated->second.followed.size() > max_followed)
    throw Malformed(fmt::format("the gateway follows more than {} players", max_followed));
  recall(player, sender_to(seated->second));
  return true;
}

void Hall::unfollow(SeatId id, RecordId player) {
  const auto following = followers_.find(player);
  std::erase(following->second, id);
  if (following->second.empty()) followers_.erase(following);
}

void Hall::answer(SeatId id, const World& world, const News& news) {
  const std::scoped_lock lock(mutex_);
  const auto seated = seats_.find(id);
  if (seated != seats_.end() && &world == world_.get()) sender_to(seated->second)(news);
}

void Hall::refuse(SeatId id, const std::string& why) {
  const std::scoped_lock lock(mutex_);
  if (seats_.contains(id)) turn_away(id, why);
}

void Hall::unseat(SeatId id, const std::string& why) {
  const std::scoped_lock lock(mutex_);
  if (seats_.contains(id)) remove(id, why);
}

void Hall::turn_away(SeatId id, const std::string& why) {
  const Seat& seated = seats_.at(id);
  if (const Instant now = runtime_.now(); now >= next_complaint_) {
    next_complaint_ = now + complain_every;
    spdlog::warn("refused the gateway at {}: {}", seated.peer, why);
  }
  seated.pipe->send(write_refusal(why));
  remove(id, why);
}

void Hall::remove(SeatId id, const std::string& why) {
  const Seat seated = std::move(seats_.extract(id).mapped());
  if (seated.hello)
    spdlog::info("the gateway at {} is no longer linked: {}", seated.peer, printable(why));
  for (const RecordId player : seated.followed) unfollow(id, player);
  seated.pipe->close();
}

// Silence is counted in pulses, so a shard that was itself frozen blames nobody.
void Hall::pulse() {
  const std::scoped_lock lock(mutex_);
  std::vector<SeatId> silent;
  for (auto& [id, seated] : seats_) {
    if (++seated.silent_pulses > silent_pulses_to_unseat)
      silent.push_back(id);
    else if (seated.hello)
      seated.pipe->send({});
  }
  for (const SeatId id : silent) remove(id, "it has gone silent");
}

std::size_t Hall::links() const {
  const std::scoped_lock lock(mutex_);
  return std::ranges::count_if(seats_, [](const auto& it) { return it.second.hello.has_value(); });
}

}  // namespace yonder::link
