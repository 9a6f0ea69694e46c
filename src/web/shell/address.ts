import { useEffect, useState } from 'react';
import { navigate, useSearch } from 'wouter/use-browser-location';

/** A view's state. IDs go here and never in the path, since they may hold any character. */
export type Params = Record<string, string | undefined>;

function addressOf(path: string, params: Params): string {
  const given = Object.entries(params).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

const paramsOf = (search: string): Params => Object.fromEntries(new URLSearchParams(search));

export function useParams(): Params {
  return paramsOf(useSearch());
}

/** Changes the address of the view that is open, without adding to the browser's history. */
export function setParams(changes: Params): void {
  navigate(addressOf(location.pathname, { ...paramsOf(location.search), ...changes }), { replace: true });
}

/** The address of another view, under the split and claim that are chosen now. */
export function scopedAddress(path: string, params: Params = {}, search = location.search): string {
  const { split, claim } = paramsOf(search);
  return addressOf(path, { split, claim, ...params });
}

export function goTo(path: string, params?: Params): void {
  navigate(scopedAddress(path, params));
}

const TYPING_PAUSE_MS = 250;

/** The text as it was when it last stopped changing. */
export function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(setSettled, TYPING_PAUSE_MS, text);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}
