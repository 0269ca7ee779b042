package arbiter

import _ "embed" // For Messages.

// Version is the release of Arbiter that this package came with.
const Version = "1.2.0"

// Messages is the catalogue of messages: a JSON object with the English for the id of every Wording.
//
//go:embed messages.json
var Messages string
