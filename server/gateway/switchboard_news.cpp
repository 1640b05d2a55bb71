// What sectors say to the switchboard.
#include <algorithm>
#include <utility>

#include "server/gateway/switchboard.h"
#include "server/gateway/welcome.h"

namespace yonder {
namespace {

constexpr const char* later_stream = "a later stream has taken over this character";
constexpr const char* queue_full =
    "the character's sector is full, and so is its queue; join later";
constexpr const char* ids_used_up = "reloads have retired too many ids; join again";
constexpr std::size_t announcements_remembered = 1024;

}  // namespace

void Switchboard::publish(const Frame& frame) {
  sectors_[frame.sector.index].mirror.apply(frame);
  outbox_.note(frame, runtime_.now());
  for (const PlayerStatus& status : frame.players) end_older_than(status.player, status.login);
  // Refusals come first, since a last sequence accepts all that is not yet refused.
  for (const RefusedCommand& refused : frame.refusals)
    if (Stream* stream = stream_of(refused.player, refused.login))
      tell(*stream, frame.sector, refused);
  pass_on_notices(frame);
  for (const PlayerGone& gone : frame.gone) see_off(frame.sector, gone);
  for (const QueuePlace& place : frame.queue) {
    end_older_than(place.player, place.login);
    if (Stream* stream = stream_of(place.player, place.login)) tell(*stream, frame, place);
  }
  for (const PlayerStatus& status : frame.players)
    if (Stream* stream = stream_of(status.player, status.login)) tell(*stream, frame, status);
  for (const Announcement& announcement : frame.announcements) announce(frame.sector, announcement);
  flush_soon();
}

// Before those who have gone, so that nothing of the sector behind them stays open.
void Switchboard::pass_on_notices(const Frame& frame) {
  const auto to_players = [this](const auto& notices) {
    for (const auto& notice : notices)
      if (Stream* stream = stream_of(notice.player)) tell(*stream, notice);
  };
  to_players(frame.lines);
  for (const Question& question : frame.questions)
    if (Stream* stream = stream_of(question.asked.player)) tell(*stream, frame.sector, question);
  to_players(frame.closed_questions);
  to_players(frame.contents);
  to_players(frame.trades);
  for (const ChatLine& line : frame.chat)
    for (const RecordId hearer : line.hearers)
      if (Stream* stream = stream_of(hearer)) tell(*stream, line);
}

void Switchboard::confirm(Confirmations confirmations) {
  for (const PlayerRecord& character : confirmations.characters) accept(character);
  for (const AcceptedLogin& accepted : confirmations.logins) {
    end_older_than(accepted.player, accepted.login);
    if (logins_.was_turned_away(accepted)) turn_away(accepted);
  }
  for (const PlayerRecord& character : confirmations.characters)
    if (Stream* stream = stream_of(character.id, character.login)) tell(*stream, character);
  // One commit may hold a new receipt, and then the older ones that a login issued again.
  std::ranges::sort(confirmations.receipts, {}, [](const PlayerReceipt& issued) {
    return std::pair(issued.player, issued.receipt.number);
  });
  for (const PlayerReceipt& issued : confirmations.receipts)
    if (Stream* stream = stream_of(issued.player)) tell(*stream, issued.receipt);
}

void Switchboard::report(SectorRef sector, SectorCondition condition) {
  MirroredSector& mirrored = sectors_[sector.index];
  mirrored.paused = condition == SectorCondition::paused;
  if (condition == SectorCondition::moving || condition == SectorCondition::lost) {
    mirrored.mirror = {};
    outbox_.submit();
    shards_.forget(sector);
  }
  for (auto& [id, stream] : streams_)
    if (stream.session) tell(stream, sector, condition);
}

void Switchboard::cannot_serve(const Stranger& stranger) {
  if (stranger.may_pass)
    disagreements_.try_emplace(stranger.player,
                               Disagreement{stranger.why, runtime_.now() + limits_.time_to_agree});
  else
    send_elsewhere(stranger.player, stranger.why);
}

void Switchboard::adopt(const std::shared_ptr<const World>& world) {
  const std::shared_ptr<const World> before = lexicon_.shared_world();
  Lexicon next = lexicon_;
  next.adopt(world);
  if (next.retired() > limits_.retired_ids) {
    for (auto& [id, stream] : streams_)
      if (stream.session) end(stream, Ending::unavailable, ids_used_up);
  }
  outbox_.forget_sectors();
  shards_.adopted(world);
  lexicon_ = playing_.empty() ? Lexicon(world) : std::move(next);
  welcome_ = wire::common_welcome(lexicon_, limits_);

  const Translation translate{*before, *world};
  const CarryOver carry(*before, *world);
  std::vector<MirroredSector> sectors(world->atlas.sectors.size());
  for (const SectorRef sector : before->atlas.sectors.refs())
    if (const SectorRef kept = translate(sector))
      sectors[kept.index] = std::move(sectors_[sector.index]);
  sectors_ = std::move(sectors);
  for (MirroredSector& sector : sectors_) sector.mirror.adopt(carry);
  connected_.adopt(translate);
  for (auto& [id, stream] : streams_) {
    if (!stream.session) continue;
    stream.session->adopt(carry);
    update_soon(stream);
  }
}

// One for the whole world comes from every sector.
void Switchboard::announce(SectorRef sector, const Announcement& announcement) {
  if (announcement.everywhere) {
    if (std::ranges::count(announced_, announcement.id) > 0) return;
    announced_.push_back(announcement.id);
    if (announced_.size() > announcements_remembered) announced_.pop_front();
  }
  for (auto& [id, stream] : streams_)
    if (stream.session && (announcement.everywhere || stream.session->sector() == sector))
      tell(stream, announcement);
}

void Switchboard::send_elsewhere(RecordId player, const std::string& why) {
  if (Stream* stream = stream_of(player)) end(*stream, Ending::unavailable, why);
  for (const StreamId asker : logins_.close_all(player))
    if (Stream* stream = find(asker)) end(*stream, Ending::unavailable, why);
}

// A record carries the ticket of its login, so whichever sector commits it next confirms that.
void Switchboard::accept(const PlayerRecord& character) {
  disagreements_.erase(character.id);
  end_older_than(character.id, character.login);
  const std::optional<StreamId> asker = logins_.asker(character.id, character.ticket);
  if (!asker) return;
  Stream* stream = find(*asker);
  if (!stream || stream->stage != Stage::logging_in) {
    // Unless it was the gateway's own stop that sent the client elsewhere.
    if (!stopping_ || logging_everyone_out_)
      outbox_.log_out({character.id, character.login}, {}, runtime_.now());
  } else if (playing_.contains(character.id)) {
    end(*stream, Ending::taken_over, later_stream);
  } else {
    welcome(*stream, character);
  }
  logins_.close(character.ticket);
}

void Switchboard::welcome(Stream& stream, const PlayerRecord& character) {
  stream.stage = Stage::playing;
  stream.session.emplace(around_,
                         Guest{character.id, character.name, character.looks, character.kind,
                               character.last_receipt, stream.language},
                         character.login);
  playing_.emplace(character.id, &stream);
  connected_.add(character.id, character.name_key);
  shards_.follow(character.id);
  write(stream, response_with(welcome_for(stream)));
  send_written();
}

void Switchboard::turn_away(const AcceptedLogin& accepted) {
  const std::optional<StreamId> asker = logins_.asker(accepted.player, accepted.ticket);
  if (!asker) return;
  if (Stream* stream = find(*asker)) end(*stream, Ending::full, queue_full);
  logins_.close(accepted.ticket);
}

void Switchboard::see_off(SectorRef sector, const PlayerGone& gone) {
  if (gone.turned_away) logins_.note_turned_away(gone);
  Stream* stream = stream_of(gone.player, gone.login);
  const bool expelled = gone.expulsion != Expulsion::none;
  const Ending expulsion = gone.expulsion == Expulsion::banned ? Ending::banned : Ending::kicked;
  // A login that is ended before its commit is never confirmed.
  if (!stream && expelled) {
    for (const StreamId asker : logins_.close_all(gone.player))
      if (Stream* waiting = find(asker)) end(*waiting, expulsion, gone.reason);
  }
  if (!stream) return;
  tell(*stream, sector, gone);
  if (expelled)
    end(*stream, expulsion, gone.reason);
  else if (gone.logged_out && !stream->session->logged_out())
    end(*stream, Ending::unavailable, "the sector logged the character out");
}

void Switchboard::end_older_than(RecordId player, std::int64_t login) {
  Stream* stream = stream_of(player);
  if (stream && stream->session->login() < login) end(*stream, Ending::taken_over, later_stream);
}

}  // namespace yonder
