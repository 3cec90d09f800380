"""A slow, obvious twin of the engine of rules. A word is a list of (sound, stressed); sounds are the ids of SOUNDS.

Syllables are found with a regular expression over one letter a sound, and patterns by plain backtracking.
"""

import re

from etymon import _core as core

SOUNDS = ("p", "t", "s", "r", "n", "tː", "ts", "a", "i", "aː", "aʊ", "ʊ", "¹", "+", "_")
LETTERS = "ppcrcGcaaAAaT+_"  # obstruent, other consonant, liquid, geminate, short and long vowel, tone, breaks
MARKS = core.MARKS


def letters(word):
    return "".join(LETTERS[sound] for sound, _ in word)


def syllables(word):
    """For each word of a phrase, the (start, nucleus, stop) of its syllables."""
    text = letters(word)
    for part in re.finditer("[^_]+", text):
        nuclei = [part.start() + v.start() for v in re.finditer("[aA]", part[0])]
        nuclei = [i for i in nuclei if not (i and text[i - 1] in "aA" and "T" in text[i : part.end()])]
        starts = [part.start()]
        for nucleus in nuclei[1:]:
            onset = re.search(r"(?:(?<=T)[^aAT]*|(?:pr|[pcrG])\+*|)$", text[:nucleus])
            starts.append(onset.start())
        yield list(zip(starts, nuclei, [*starts[1:], part.end()], strict=False))


def marks_of(word):
    text, marks = letters(word), [MARKS["stressed"] * stressed for _, stressed in word]
    for own in syllables(word):
        tonic = next((k for k, (_, nucleus, _) in enumerate(own) if word[nucleus][1]), None)
        for k, (start, nucleus, stop) in enumerate(own):
            closed = bool(re.search("[pcrG]", text[nucleus:stop])) or text[stop : stop + 1] == "G"
            for i in range(start, stop):
                held = {
                    "checked": closed,
                    "heavy": closed or text[nucleus] == "A",
                    "first-syllable": k == 0,
                    "last-syllable": k == len(own) - 1,
                    "pretonic": tonic is not None and k < tonic,
                    "posttonic": tonic is not None and k > tonic,
                    "onset": text[i] in "pcrG" and i < nucleus,
                    "coda": text[i] in "pcrG" and i > nucleus,
                    "syllable-initial": text[i] not in "T+" and not text[start:i].strip("T+"),
                }
                marks[i] |= sum(MARKS[name] for name in held if held[name])
    return marks


def stressed(word, pattern):
    marks, chosen = marks_of(word), set()
    for own in filter(None, syllables(word)):
        nuclei = [nucleus for _, nucleus, _ in own]
        back = 2 if len(own) > 1 and marks[nuclei[-2]] & MARKS["heavy"] else 3
        back = {"last": 1, "penultimate": 2, "antepenultimate": 3, "latin": back}.get(pattern)
        chosen |= {nuclei[-back:][0] if back else nuclei[: 1 + (pattern == "second")][-1]}
    return [(sound, i in chosen and pattern != "none") for i, (sound, _) in enumerate(word)]


class Reading:
    def __init__(self, word):
        self.word, self.text, self.marks = word, letters(word), marks_of(word)

    def letter(self, i):
        return self.text[i] if 0 <= i < len(self.text) else "_"

    def fits(self, element, i):
        if self.letter(i) == "_":
            return -1 in element.sounds
        marks = self.marks[i]
        return self.word[i][0] in element.sounds and not element.marks & ~marks and not element.without & marks

    def once(self, element, i, step):
        """The places at which reading can go on after one occurrence."""
        if element.options:
            return {end for option in element.options for end in self.ends(option, i, step)}
        if not -1 <= i <= len(self.word):
            return set()
        if element.syllable_edge:
            right = i + (step < 0)
            left, right = self.text[:right].rstrip("T+"), len(self.text) - len(self.text[right:].lstrip("T+"))
            edge = not left or left[-1] == "_" or self.letter(right) == "_"
            return {i} if edge or self.marks[right] & MARKS["syllable-initial"] else set()
        return ({i + step} if self.fits(element, i) else set()) | (
            self.once(element, i + step, step) if self.letter(i) in "T+" else set()
        )

    def ends(self, elements, i, step):
        if not elements:
            return {i}
        element, rest = (elements[0], elements[1:]) if step > 0 else (elements[-1], elements[:-1])
        places = self.once(element, i, step) | ({i} if element.repeat is not core.Repeat.once else set())
        while element.repeat is core.Repeat.any:
            more = {end for place in places for end in self.once(element, place, step)} - places
            if not more:
                break
            places |= more
        return {end for place in places for end in self.ends(rest, place, step)}

    def allows(self, rule, start, stop):
        def met(frames):
            return all(self.ends(f.before, start - 1, -1) and self.ends(f.after, stop, 1) for f in frames)

        return (not rule.where or any(map(met, rule.where))) and not any(map(met, rule.unless))

    def places(self, source, i):
        found = []
        for element in source:
            while found and self.letter(i) in "T+" and not self.fits(element, i):
                i += 1
            if i >= len(self.word) or not self.fits(element, i):
                return None
            found.append(i)
            i += 1
        return found

    def inserts(self, rule, i):
        """Of the places around tones and breaks, only one takes an insertion."""
        first, last = len(self.text[:i].rstrip("T+")), len(self.text) - len(self.text[i:].lstrip("T+"))
        fitting = [k for k in range(first, last + 1) if self.allows(rule, k, k)]
        leftmost = self.letter(last) == "_" or any(frame.before for frames in rule.where for frame in frames)
        return bool(fitting) and i == fitting[0 if leftmost else -1]

    def find(self, rule, i, *, insert=True):
        for one in rule.replacements:
            if not one.source and insert and self.inserts(rule, i):
                return one, [], i
            if one.source and (places := self.places(one.source, i)) and self.allows(rule, i, places[-1] + 1):
                return one, places, places[-1] + 1
        return None

    def rewritten(self, replacement, places):
        """The new sounds, with None where a stress has lost its nucleus."""
        waiting = {i for i in places if self.word[i][1]}
        made = []
        for k, piece in enumerate(replacement.result):
            i = places[piece.place if piece.place >= 0 else min(k, len(places) - 1)] if places else None
            sound = piece.sound if piece.sound >= 0 else self.word[i][0]
            vowel = LETTERS[sound] in "aA"
            made.append([(sound, vowel and i in waiting)])
            waiting -= {i} if vowel else set()
        made = made or [[]]
        for k in range(len(places) - 1):
            made[min(k, len(made) - 1)] += self.word[places[k] + 1 : places[k + 1]]
        made = [one for own in made for one in own]
        if waiting:
            made.insert(next((k for k, (s, _) in enumerate(made) if LETTERS[s] in "aA"), len(made)), None)
        return made


def settled(loose):
    word = [one for one in loose if one]
    for place in (sum(map(bool, loose[:k])) for k, one in enumerate(loose) if one is None):
        for i in [i for i in (place, place - 1) if 0 <= i < len(word) and LETTERS[word[i][0]] in "aA"][:1]:
            word[i] = word[i][0], True
    return word


def applied(rule, word):
    """At all places at once."""
    reading, made, i = Reading(word), [], 0
    while i <= len(word):
        match = reading.find(rule, i)
        if match and not match[1]:
            made += reading.rewritten(*match[:2])
            match = reading.find(rule, i, insert=False)
        made += reading.rewritten(*match[:2]) if match else word[i : i + 1]
        i = match[2] if match else i + 1
    return settled(made)


def applied_in_turn(rule, word, *, rightward):
    i = 0 if rightward else len(word)
    while 0 <= i <= len(word):
        reading = Reading(word)
        if match := reading.find(rule, i):
            rest = word[match[2] :]
            word = settled(word[:i] + reading.rewritten(*match[:2]) + rest)
            i = len(word) - len(rest) - bool(match[1]) if rightward else i
        i += 1 if rightward else -1
    return word
