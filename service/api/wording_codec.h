// The `wording` beside a message.
//
// Nearly every answer has one, and protobuf's maps are slow to build and come out in any order. So
// it is written straight into the message as bytes. Accessors see it only after `Reparse`.

#ifndef SERVICE_API_WORDING_CODEC_H_
#define SERVICE_API_WORDING_CODEC_H_

#include <string>

#include "core/wording/wording.h"
#include "google/protobuf/message.h"

namespace arbiter {

// As the bytes of the API's message.
std::string Serialize(Wording::View wording);

template <typename Message>
void EncodeWording(const Wording& wording, Message* parent) {
  if (wording.empty()) return;
  parent->mutable_unknown_fields()->AddLengthDelimited(Message::kWordingFieldNumber,
                                                       Serialize(wording.view()));
}

// Sets `copy` to the message as a client would get it.
inline void Reparse(const google::protobuf::Message& message, google::protobuf::Message& copy) {
  (void)copy.ParseFromString(message.SerializeAsString());
}

}  // namespace arbiter

#endif  // SERVICE_API_WORDING_CODEC_H_
