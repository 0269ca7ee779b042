// The `wording` beside a message. Protobuf's maps are slow to build and come out in any order, so
// it is always written as bytes.

#ifndef SERVICE_API_WORDING_CODEC_H_
#define SERVICE_API_WORDING_CODEC_H_

#include "core/wording/wording.h"
#include "service/api/wire_writer.h"

namespace arbiter {

// As the API's `Wording`.
void Write(Wording::View wording, WireWriter& out);

template <typename Message>
void EncodeWording(const Wording& wording, Message* parent) {
  if (wording.empty()) return;
  AddWritten(Message::kWordingFieldNumber, parent,
             [&wording](WireWriter& out) { Write(wording.view(), out); });
}

}  // namespace arbiter

#endif  // SERVICE_API_WORDING_CODEC_H_
