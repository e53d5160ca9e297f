"""What the headings of a word list say: of a column, or of the words below them."""

import re
from enum import StrEnum

from clozework.corpus.readers.tables import heading


class Role(StrEnum):
    WORD = "word"
    MEANING = "meaning"
    TRANSLATION = "translation"
    MARKS = "marks"  # classes and levels
    UNIT = "unit"
    TOPIC = "topic"
    OTHER = "other"


_WORD = r"(?:word|lemma|term|vocab(?:ulary)?|phrase|expression|idiom|collocation)(?:s|\(s\))?"
_HEADINGS = {
    Role.WORD: rf"(?:english |head ?|base |target |new |key ?|spelling )?{_WORD}"
    rf"(?: items?| list| ?(?:/|&|or|and) ?{_WORD})?|front|entry|phrasal verbs?|infinitive|base form"
    r"|(?:in )?english|en|eng|englisch|ingl[eéê]se?|anglais|engels|angielski|ingilizce|i̇ngilizce"
    r"|английский|wort|vokabeln?|mot|palabra|palavra|parola|слово|kelime|英語|英语|英文|単語|单词|單字|영어|단어",
    Role.MEANING: r"(?:english )?(?:meaning|definition|explanation|synonym|sense|gloss)s?"
    r"(?: in english)?|guide ?word|description|back|bedeutung|significado|意味|释义|뜻",
    Role.TRANSLATION: r"(?:\w+ )?translations?|l1|german|french|spanish|italian|portuguese|dutch"
    r"|polish|russian|ukrainian|turkish|arabic|chinese|japanese|korean|vietnamese|thai|czech|greek"
    r"|hungarian|swedish|finnish|indonesian|deutsch|fran[cç]ais|espa[nñ]ol|italiano|portugu[eê]s"
    r"|nederlands|polski|türkçe|русский|übersetzung|traduction|traducci[oó]n|tradução|traduzione"
    r"|перевод|日本語|中文|한국어|de|fr|es",
    Role.MARKS: r"(?:word )?(?:class|type)|pos|parts? of speech|(?:cefr )?level|cefr|wortart",
    Role.UNIT: r"(?:unit|lesson|week|chapter|module|sublist|lektion|unidad)(?: no\.?| number)?",
    Role.TOPIC: r"topic|theme|category|section|deck",
    Role.OTHER: r"examples?(?: sentences?)?|sentences?|context|notes?|comments?|tags?|no\.?|nr\.?|#"
    r"|number|id|rank|freq(?:uency)?|count|page|pronunciation|ipa|phonetics?|transcription|date"
    r"|added|status|parent|language|audio|image|source|antonyms?|opposites?|beispiel(?:satz)?"
    r"|(?:simple )?past(?: simple| tense| participle)?",
}
_UNIT = re.compile(
    r"(?:unit|week|lesson|chapter|module|part|level|section|(?:sub)?list|set|day|topic|page"
    r"|lektion|unidad)\s*\w?\d+(?:\.\d+)?[a-z]?\b",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r"(?=[A-Z0-9].*\s)(?=.*\b(?i:vocab(?:ulary)?|word ?list|glossary|spellings?|(?<!other )words"
    r"|list|(?:year|grade|class|form) \d+\w?)\b).*|©.*|(?:Name|Date|Class) ?: [A-Z\d].*"
)


def role_of(cell: str) -> Role | None:
    name = re.sub(r" \(.*\)$", "", heading(cell[:60]).replace("_", " "))
    return next((role for role, names in _HEADINGS.items() if re.fullmatch(names, name)), None)


def unit_in(line: str) -> re.Match[str] | None:
    """The "Unit 6" that a line begins with."""
    return _UNIT.match(line)


def is_title(line: str) -> bool:
    return bool(_TITLE.fullmatch(line))
