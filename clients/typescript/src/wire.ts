// A handle's request as bytes. The usual one, a bare move, is written directly, which costs a caller less.

import { create, toBinary, type MessageInitShape } from "@bufbuild/protobuf";
import { BinaryWriter, WireType } from "@bufbuild/protobuf/wire";
import { timestampFromMs } from "@bufbuild/protobuf/wkt";
import type { Telling } from "./actions.js";
import { ApplyEventsRequestSchema, type IncludeSchema } from "./gen/arbiter/v1/game_pb.js";

const { LengthDelimited, Varint } = WireType;
const writer = new BinaryWriter();

/** The times are in milliseconds since 1970. */
export function encode(state: Uint8Array, { events, from, bareMove }: Telling, include?: MessageInitShape<typeof IncludeSchema>, received?: number, heldUntil?: number): Uint8Array {
  if (bareMove && !include && !heldUntil && received && received > 0) {
    writer.tag(1, LengthDelimited).bytes(state);
    writer.tag(2, LengthDelimited).fork().tag(2, Varint).int32(bareMove.player);
    writer.tag(11, LengthDelimited).fork().tag(1, LengthDelimited).string(bareMove.text).join().join();
    writer.tag(7, LengthDelimited).fork().tag(1, Varint).int64(Math.floor(received / 1000));
    return writer.tag(2, Varint).int32(Math.floor((received % 1000) * 1e6)).join().finish();
  }
  const [at, until] = [received, heldUntil].map((time) => (time === undefined ? undefined : timestampFromMs(time)));
  const fromPlayer = from === undefined ? undefined : { player: from };
  return toBinary(ApplyEventsRequestSchema, create(ApplyEventsRequestSchema, { state, events, include, fromPlayer, received: at, heldUntil: until }));
}
