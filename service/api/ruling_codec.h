#ifndef SERVICE_API_RULING_CODEC_H_
#define SERVICE_API_RULING_CODEC_H_

#include "core/game/state/ruling.h"
#include "service/api/wire_writer.h"

namespace arbiter {

// As the API's `Ruling`.
void Write(const Ruling& ruling, WireWriter& out);

}  // namespace arbiter

#endif  // SERVICE_API_RULING_CODEC_H_
