// The switchboard's reading, writing and time.
#include <fmt/core.h>

#include <utility>

#include "server/gateway/switchboard.h"

namespace yonder {
namespace {

// Refusals of the gateway's own wait for a frame or a pulse, and so do reads that were put off.
constexpr std::chrono::milliseconds pulse_every{100};
// And one more for every two commands since the last, so that neither crowds the other out. Then
// the inputs that have come meanwhile have their turn.
constexpr std::size_t updates_per_flush = 64;

}  // namespace

void Switchboard::read_on(Stream& stream) {
  const bool wanted =
      stream.session ? stream.session->wants_commands() : stream.stage == Stage::awaiting_join;
  if (!wanted || stream.dismissed || stream.reading) return;
  const bool too_soon = stream.session ? stream.session->is_flooding()
                                       : !quotas_.admit_join(stream.account, runtime_.now());
  if (!std::exchange(stream.read_delayed, too_soon) && too_soon) ++counters_.reads_delayed;
  if (too_soon) return;
  stream.reading = true;
  stream.connection->read();
}

void Switchboard::write(Stream& stream, std::string message) {
  ++counters_.messages_sent;
  counters_.bytes_sent += message.size();
  stream.writing_since = runtime_.now();
  unsent_.emplace_back(stream.connection.get(), std::move(message));
}

// Cutting views and writing to sockets each go faster in a run, with the cache to themselves.
void Switchboard::send_written() {
  for (auto& [connection, message] : unsent_) connection->write(std::move(message));
  unsent_.clear();
}

v1::Welcome& Switchboard::welcome_for(const Stream& stream) {
  wire::address(lexicon_, stream.session->guest(), welcome_);
  return welcome_;
}

void Switchboard::write_update(Stream& stream) {
  stream.update_due = false;
  stream.updated_at = runtime_.now();
  update_.Clear();
  tail_.clear();
  const bool has_news = stream.session->write(update_, tail_);
  for (const v1::Refusal& refusal : update_.refusals()) ++counters_.refusals.at(refusal.reason());
  if (stream.session->take_welcome_due()) {
    // It is lent to the update, since a reload would otherwise copy it for every stream at once.
    update_.mutable_welcome()->Swap(&welcome_for(stream));
    write(stream, tail_.response_with(update_));
    update_.mutable_welcome()->Swap(&welcome_);
  } else if (has_news) {
    write(stream, tail_.response_with(update_));
  }
  if (!stream.session->owes_answers()) {
    if (stream.received_all)
      end(stream, Ending::finished, {});
    else if (stream.dismissed)
      end(stream, Ending::unavailable, server_stopping);
  }
  read_on(stream);
}

void Switchboard::note_finished_writes() {
  for (const StreamId id : finished_writes_.take()) {
    Stream* stream = find(id);
    if (!stream) continue;
    stream->writing_since.reset();
    if (std::exchange(stream->held_up, false)) updates_due_.push_back(id);
  }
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
  note_finished_writes();
  std::size_t turns = updates_per_flush + std::exchange(commands_since_flush_, 0) / 2;
  for (; turns > 0 && !updates_due_.empty(); --turns) {
    Stream* stream = find(updates_due_.front());
    updates_due_.pop_front();
    if (!stream || !stream->session) continue;
    stream->held_up = stream->writing_since.has_value();
    if (!stream->held_up)
      write_update(*stream);
    else if (!finished_writes_.await(stream->id))
      flush_soon();
  }
  send_written();
  if (!updates_due_.empty()) flush_soon();
  counters_.open_streams = streams_.size();
  counters_.logged_in = outbox_.leavers() + (logging_everyone_out_ ? 0 : playing_.size());
}

void Switchboard::pulse() {
  const Instant now = runtime_.now();
  note_finished_writes();
  for (auto& [id, stream] : streams_) {
    enforce_deadlines(stream, now);
    if (stream.read_delayed) read_on(stream);
    if (!stream.session) continue;
    stream.session->pulse();
    if (now >= stream.updated_at + pulse_every) update_soon(stream);
  }
  std::erase_if(disagreements_, [&](const auto& entry) {
    if (now < entry.second.deadline) return false;
    send_elsewhere(entry.first, entry.second.why);
    return true;
  });
  quotas_.expire(now);
  logins_.expire(now);
  outbox_.expire(now);
  connected_.expire(now);
  flush_soon();
  lane_.post_at(now + pulse_every, [this] { pulse(); });
}

void Switchboard::enforce_deadlines(Stream& stream, Instant now) {
  const auto end_after = [&](Ending ending, std::string_view what, std::chrono::seconds limit) {
    end(stream, ending, fmt::format("{} within {} s", what, limit.count()));
  };
  if (stream.session) {
    if (stream.dismissed && now >= stream.deadline)
      end(stream, Ending::unavailable, server_stopping);
    else if (now >= stream.writing_since.value_or(now) + limits_.time_to_read)
      end_after(Ending::stalled, "the client read nothing", limits_.time_to_read);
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
