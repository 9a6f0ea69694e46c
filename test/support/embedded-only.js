/** A shell that is set up for a real deployment must not have tests write to it. */
export default function embeddedOnly() {
  for (const name of Object.keys(process.env)) if (/^UNSEEN_(NEO4J|QDRANT)_/.test(name)) delete process.env[name];
}
