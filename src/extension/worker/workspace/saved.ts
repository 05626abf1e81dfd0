import path from 'node:path';
import type { Document } from '../../../core/config/document';
import { parseJsonc } from '../../../core/config/jsonc';
import { messageOf } from '../../../core/errors';
import { LIMITS, OVER_LIMIT } from '../../../core/limits';
import { failedListing } from '../../../core/listing/item';
import { readSavedListing, type SavedListing } from '../../../core/listing/saved';
import { readText } from '../../../host/files';
import type { DocumentId } from '../../protocol';

export const CLIPBOARD = 'clipboard';
const NO_LISTING = 'holds no tools listing: a tools/list reply, { "tools": […] }, an array of tools or one tool.';

/** A tools listing in a document or the clipboard. */
export interface Saved {
  readonly text: string;
  readonly json: Document;
  readonly listing: SavedListing;
  /** Why the text is no listing, if it is none. */
  readonly fault?: string;
}

function faulty(text: string, json: Document, fault: string): Saved {
  return {
    text,
    json,
    fault,
    listing: { ...failedListing({ kind: 'file', reason: `The file ${fault}` }), paths: new Map() },
  };
}

export function readSaved(text: string): Saved {
  if (Buffer.byteLength(text) > LIMITS.documentBytes)
    return faulty(text, parseJsonc(''), `is ${OVER_LIMIT.documentBytes}.`);
  const json = parseJsonc(text);
  const listing = readSavedListing(json.root);
  if (listing) return { text, json, listing };
  return faulty(text, json, json.error ? `is not valid JSON. ${json.error.message}` : NO_LISTING);
}

/** The listing as its document now has it.  */
export function rereadSaved(id: DocumentId, saved: Saved, unsaved: string | undefined): Saved {
  try {
    const text = unsaved ?? (path.isAbsolute(id) ? readText(id) : saved.text);
    return text === saved.text ? saved : readSaved(text);
  } catch (error) {
    return faulty('', parseJsonc(''), `cannot be read. ${messageOf(error)}`);
  }
}
