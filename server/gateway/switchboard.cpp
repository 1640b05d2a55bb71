#include "server/gateway/switchboard.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "server/gateway/welcome.h"

namespace yonder {
namespace {

// Refusals of the gateway's own wait for a frame or a pulse, which is what slows a flood.
constexpr std::chrono::milliseconds pulse_every{100};
constexpr std::chrono::seconds time_to_close{5};

constexpr const char* server_stopping = "the server is stopping";
constexpr const char* server_standing_by = "this server is starting, or standing by for another";
constexpr const char* later_stream = "a later stream has taken over this character";

}  // namespace

Switchboard::Switchboard(std::shared_ptr<const World> world, Runtime& runtime, Lane& lane,
                         Store& store, Roster& roster, ShardLink& shards,
                         const GatewayLimits& limits)
    : world_(std::move(world)),
      runtime_(runtime),
      lane_(lane),
      limits_(limits),
      sectors_(world_->atlas.sectors.size()),
      outbox_(shards),
      logins_(*world_, runtime, store, roster, shards),
      around_{*world_, limits_, sectors_, connected_, runtime, outbox_} {}

// What clients do.

void Switchboard::opened(StreamId id, std::shared_ptr<Connection> connection, std::string account) {
  if (stopping_ || standing_by_) {
    connection->end(Ending::unavailable, stopping_ ? server_stopping : server_standing_by);
    return;
  }
  if (streams_.size() >= limits_.streams || logins_.waiting() >= limits_.streams) {
    connection->end(Ending::full, fmt::format("the server is full: it takes {} streams; join later",
                                              limits_.streams));
    return;
  }
  Stream& stream = streams_[id];
  stream.id = id;
  stream.connection = std::move(connection);
  stream.account = std::move(account);
  stream.deadline = runtime_.now() + limits_.time_to_join;
  read_on(stream);
  if (!std::exchange(pulsing_, true)) pulse();
}

void Switchboard::received(StreamId id, const std::string& message) {
  Stream* stream = find(id);
  if (!stream) return;
  stream->reading = false;
  v1::PlayRequest request;
  if (!request.ParseFromString(message)) {
    end(*stream, Ending::bad_request, "a message is no yonder.v1.PlayRequest, or has broken UTF-8");
  } else if (stream->stage == Stage::awaiting_join) {
    join(*stream, request);
  } else if (stream->session) {
    stream->session->take(request, message.size());
    read_on(*stream);
    flush_soon();
  }
}

void Switchboard::received_all(StreamId id) {
  Stream* stream = find(id);
  if (!stream) return;
  stream->received_all = true;
  if (stream->session)
    update_soon(*stream);
  else
    end(*stream, Ending::bad_request, "the stream was closed before its join");
}

void Switchboard::written(StreamId id) {
  Stream* stream = find(id);
  if (!stream) return;
  stream->writing_since.reset();
  if (std::exchange(stream->update_due, false)) update_soon(*stream);
}

void Switchboard::closed(StreamId id) {
  if (Stream* stream = find(id)) log_out(*stream);
  streams_.erase(id);
}

void Switchboard::stop() {
  stopping_ = true;
  for (auto& [id, stream] : streams_) log_out(stream);
  outbox_.submit();
  for (auto& [id, stream] : streams_) end(stream, Ending::unavailable, server_stopping);
}

// What sectors say.

void Switchboard::publish(const Frame& frame) {
  sectors_[frame.sector.index].mirror.apply(frame);
  outbox_.follow(frame, runtime_.now());
  for (const PlayerStatus& status : frame.players) end_older_than(status.player, status.login);
  // Refusals come first, since a last sequence accepts all that is not yet refused.
  for (const RefusedCommand& refused : frame.refusals)
    if (Stream* stream = stream_of(refused.player, refused.login))
      tell(*stream, frame.sector, refused);
  pass_on_notices(frame);
  for (const PlayerGone& gone : frame.gone) {
    Stream* stream = stream_of(gone.player, gone.login);
    if (!stream) continue;
    tell(*stream, frame.sector, gone);
    if (gone.logged_out) end(*stream, Ending::unavailable, "the sector logged the character out");
  }
  for (const PlayerStatus& status : frame.players)
    if (Stream* stream = stream_of(status.player, status.login)) tell(*stream, frame, status);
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
  for (const AcceptedLogin& accepted : confirmations.logins)
    accept(accepted, confirmations.characters);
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
  if (condition == SectorCondition::lost) mirrored.mirror = {};
  for (auto& [id, stream] : streams_)
    if (stream.session) tell(stream, sector, condition);
}

// A stream's life.

Switchboard::Stream* Switchboard::find(StreamId id) {
  const auto found = streams_.find(id);
  return found == streams_.end() ? nullptr : &found->second;
}

Switchboard::Stream* Switchboard::stream_of(RecordId player) {
  const auto found = playing_.find(player);
  return found == playing_.end() ? nullptr : found->second;
}

Switchboard::Stream* Switchboard::stream_of(RecordId player, std::int64_t login) {
  Stream* stream = stream_of(player);
  return stream && stream->session->login() == login ? stream : nullptr;
}

void Switchboard::join(Stream& stream, const v1::PlayRequest& request) {
  const v1::Join& asked = request.join();
  if (asked.character_case() == v1::Join::CHARACTER_NOT_SET) {
    end(stream, Ending::bad_request, "the first message must be a join, with a name or an id");
    return;
  }
  if (!asked.language().empty() && !is_language_tag(asked.language())) {
    end(stream, Ending::bad_request, "the language must be a tag, such as en or pt-BR");
    return;
  }
  stream.language = language_for(world_->languages, asked.language());
  LoginWish wish{stream.account, RecordId{asked.character_id()}};
  if (asked.character_case() == v1::Join::kName) wish.character = asked.name();
  stream.stage = Stage::logging_in;
  stream.deadline = runtime_.now() + limits_.time_to_log_in;
  const auto on_failure = [this, id = stream.id](Ending ending, std::string explanation) {
    lane_.post([this, id, ending, explanation = std::move(explanation)] {
      if (Stream* failed = find(id)) end(*failed, ending, explanation);
    });
  };
  logins_.begin(stream.id, std::move(wish), stream.deadline, on_failure);
}

void Switchboard::accept(const AcceptedLogin& accepted,
                         const std::vector<PlayerRecord>& characters) {
  end_older_than(accepted.player, accepted.login);
  const std::optional<StreamId> asker = logins_.redeem(accepted.ticket);
  if (!asker) return;
  Stream* stream = find(*asker);
  const auto character = std::ranges::find(characters, accepted.player, &PlayerRecord::id);
  if (!stream || stream->stage != Stage::logging_in) {
    outbox_.log_out({accepted.player, accepted.login}, {}, runtime_.now());
  } else if (character == characters.end()) {
    outbox_.log_out({accepted.player, accepted.login}, {}, runtime_.now());
    end(*stream, Ending::unavailable, "the character left its sector as it logged in; join again");
  } else if (!playing_.emplace(accepted.player, stream).second) {
    end(*stream, Ending::taken_over, later_stream);
  } else {
    stream->stage = Stage::playing;
    stream->session.emplace(around_, accepted.player, accepted.login, stream->language);
    connected_.add(accepted.player, character->name_key);
    v1::PlayResponse response;
    *response.mutable_welcome() = wire::welcome(*world_, limits_, *character);
    response.mutable_welcome()->set_language(world_->languages[stream->language]);
    write(*stream, response);
  }
}

void Switchboard::end_older_than(RecordId player, std::int64_t login) {
  Stream* stream = stream_of(player);
  if (!stream || stream->session->login() >= login) return;
  drop_session(*stream);
  end(*stream, Ending::taken_over, later_stream);
}

void Switchboard::log_out(Stream& stream) {
  if (!stream.session) return;
  stream.session->log_out();
  drop_session(stream);
  flush_soon();
}

void Switchboard::drop_session(Stream& stream) {
  playing_.erase(stream.session->player());
  connected_.remove(stream.session->player());
  stream.session.reset();
}

void Switchboard::end(Stream& stream, Ending ending, std::string explanation) {
  if (stream.stage == Stage::ending) return;
  log_out(stream);
  stream.stage = Stage::ending;
  stream.deadline = runtime_.now() + time_to_close;
  stream.connection->end(ending, std::move(explanation));
}

// Reading, writing and time.

void Switchboard::read_on(Stream& stream) {
  const bool wanted =
      stream.session ? stream.session->wants_commands() : stream.stage == Stage::awaiting_join;
  if (wanted && !std::exchange(stream.reading, true)) stream.connection->read();
}

void Switchboard::write(Stream& stream, const v1::PlayResponse& response) {
  stream.writing_since = runtime_.now();
  stream.connection->write(response.SerializeAsString());
}

void Switchboard::write_update(Stream& stream) {
  stream.update_due = false;
  stream.updated_at = runtime_.now();
  v1::Update& update = *scratch_.mutable_update();
  update.Clear();
  if (stream.session->write(update)) write(stream, scratch_);
  if (stream.received_all && !stream.session->owes_answers()) end(stream, Ending::finished, {});
  read_on(stream);
}

void Switchboard::update_soon(Stream& stream) {
  if (std::exchange(stream.update_due, true)) return;
  updates_due_.push_back(stream.id);
  flush_soon();
}

void Switchboard::flush_soon() {
  if (!std::exchange(flush_queued_, true)) lane_.post([this] { flush(); });
}

void Switchboard::flush() {
  flush_queued_ = false;
  outbox_.submit();
  for (const StreamId id : std::exchange(updates_due_, {})) {
    Stream* stream = find(id);
    if (stream && stream->session && stream->update_due && !stream->writing_since)
      write_update(*stream);
  }
}

void Switchboard::pulse() {
  const Instant now = runtime_.now();
  for (auto& [id, stream] : streams_) {
    enforce_deadlines(stream, now);
    if (!stream.session) continue;
    stream.session->keep_alive();
    if (now >= stream.updated_at + pulse_every) update_soon(stream);
  }
  logins_.expire(now);
  outbox_.expire(now);
  flush_soon();
  lane_.post_at(now + pulse_every, [this] { pulse(); });
}

void Switchboard::enforce_deadlines(Stream& stream, Instant now) {
  const auto end_after = [&](Ending ending, std::string_view what, std::chrono::seconds limit) {
    end(stream, ending, fmt::format("{} within {} s", what, limit.count()));
  };
  if (stream.session) {
    if (now >= stream.writing_since.value_or(now) + limits_.time_to_read)
      end_after(Ending::too_late, "the client read nothing", limits_.time_to_read);
    else if (now >= stream.session->adrift_since().value_or(now) + limits_.time_to_arrive)
      end_after(Ending::unavailable, "no sector took the character", limits_.time_to_arrive);
  } else if (now >= stream.deadline) {
    if (stream.stage == Stage::awaiting_join)
      end_after(Ending::too_late, "no join came", limits_.time_to_join);
    else if (stream.stage == Stage::logging_in)
      end_after(Ending::unavailable, "no sector accepted the login", limits_.time_to_log_in);
    else
      stream.connection->cut();
  }
}

}  // namespace yonder
