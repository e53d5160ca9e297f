from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class GenerateRequest(_message.Message):
    __slots__ = ("words", "settings", "profile", "article", "approved_only", "entries", "count", "per_word")
    WORDS_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    ARTICLE_FIELD_NUMBER: _ClassVar[int]
    APPROVED_ONLY_FIELD_NUMBER: _ClassVar[int]
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    PER_WORD_FIELD_NUMBER: _ClassVar[int]
    words: _containers.RepeatedScalarFieldContainer[str]
    settings: Settings
    profile: str
    article: str
    approved_only: bool
    entries: _containers.RepeatedCompositeFieldContainer[Entry]
    count: int
    per_word: int
    def __init__(self, words: _Optional[_Iterable[str]] = ..., settings: _Optional[_Union[Settings, _Mapping]] = ..., profile: _Optional[str] = ..., article: _Optional[str] = ..., approved_only: _Optional[bool] = ..., entries: _Optional[_Iterable[_Union[Entry, _Mapping]]] = ..., count: _Optional[int] = ..., per_word: _Optional[int] = ...) -> None: ...

class Entry(_message.Message):
    __slots__ = ("word", "word_class", "meaning", "translation", "level", "unit")
    WORD_FIELD_NUMBER: _ClassVar[int]
    WORD_CLASS_FIELD_NUMBER: _ClassVar[int]
    MEANING_FIELD_NUMBER: _ClassVar[int]
    TRANSLATION_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    word: str
    word_class: str
    meaning: str
    translation: str
    level: str
    unit: str
    def __init__(self, word: _Optional[str] = ..., word_class: _Optional[str] = ..., meaning: _Optional[str] = ..., translation: _Optional[str] = ..., level: _Optional[str] = ..., unit: _Optional[str] = ...) -> None: ...

class Settings(_message.Message):
    __slots__ = ("method", "type", "level", "seed", "threshold", "top_k", "inflect", "same_class", "variety", "clue", "own_options", "grammar", "source")
    METHOD_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    THRESHOLD_FIELD_NUMBER: _ClassVar[int]
    TOP_K_FIELD_NUMBER: _ClassVar[int]
    INFLECT_FIELD_NUMBER: _ClassVar[int]
    SAME_CLASS_FIELD_NUMBER: _ClassVar[int]
    VARIETY_FIELD_NUMBER: _ClassVar[int]
    CLUE_FIELD_NUMBER: _ClassVar[int]
    OWN_OPTIONS_FIELD_NUMBER: _ClassVar[int]
    GRAMMAR_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    method: str
    type: str
    level: str
    seed: int
    threshold: float
    top_k: int
    inflect: bool
    same_class: bool
    variety: str
    clue: str
    own_options: bool
    grammar: str
    source: str
    def __init__(self, method: _Optional[str] = ..., type: _Optional[str] = ..., level: _Optional[str] = ..., seed: _Optional[int] = ..., threshold: _Optional[float] = ..., top_k: _Optional[int] = ..., inflect: _Optional[bool] = ..., same_class: _Optional[bool] = ..., variety: _Optional[str] = ..., clue: _Optional[str] = ..., own_options: _Optional[bool] = ..., grammar: _Optional[str] = ..., source: _Optional[str] = ...) -> None: ...

class GenerateResponse(_message.Message):
    __slots__ = ("tests", "missing")
    TESTS_FIELD_NUMBER: _ClassVar[int]
    MISSING_FIELD_NUMBER: _ClassVar[int]
    tests: _containers.RepeatedCompositeFieldContainer[Test]
    missing: _containers.RepeatedCompositeFieldContainer[Missing]
    def __init__(self, tests: _Optional[_Iterable[_Union[Test, _Mapping]]] = ..., missing: _Optional[_Iterable[_Union[Missing, _Mapping]]] = ...) -> None: ...

class Test(_message.Message):
    __slots__ = ("type", "bank", "items")
    TYPE_FIELD_NUMBER: _ClassVar[int]
    BANK_FIELD_NUMBER: _ClassVar[int]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    type: str
    bank: _containers.RepeatedScalarFieldContainer[str]
    items: _containers.RepeatedCompositeFieldContainer[Item]
    def __init__(self, type: _Optional[str] = ..., bank: _Optional[_Iterable[str]] = ..., items: _Optional[_Iterable[_Union[Item, _Mapping]]] = ...) -> None: ...

class Item(_message.Message):
    __slots__ = ("id", "word", "answer", "sentence", "prompt", "start", "end", "hint", "options", "accepted", "rivals", "guesses", "score", "rank", "level", "word_level", "word_class", "credit", "settings", "model", "cue", "clue", "meaning", "entry")
    ID_FIELD_NUMBER: _ClassVar[int]
    WORD_FIELD_NUMBER: _ClassVar[int]
    ANSWER_FIELD_NUMBER: _ClassVar[int]
    SENTENCE_FIELD_NUMBER: _ClassVar[int]
    PROMPT_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    HINT_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    ACCEPTED_FIELD_NUMBER: _ClassVar[int]
    RIVALS_FIELD_NUMBER: _ClassVar[int]
    GUESSES_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    RANK_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    WORD_LEVEL_FIELD_NUMBER: _ClassVar[int]
    WORD_CLASS_FIELD_NUMBER: _ClassVar[int]
    CREDIT_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    CUE_FIELD_NUMBER: _ClassVar[int]
    CLUE_FIELD_NUMBER: _ClassVar[int]
    MEANING_FIELD_NUMBER: _ClassVar[int]
    ENTRY_FIELD_NUMBER: _ClassVar[int]
    id: str
    word: str
    answer: str
    sentence: str
    prompt: str
    start: int
    end: int
    hint: str
    options: _containers.RepeatedScalarFieldContainer[str]
    accepted: _containers.RepeatedScalarFieldContainer[str]
    rivals: _containers.RepeatedScalarFieldContainer[str]
    guesses: _containers.RepeatedCompositeFieldContainer[Guess]
    score: float
    rank: int
    level: str
    word_level: str
    word_class: str
    credit: Credit
    settings: Settings
    model: str
    cue: str
    clue: str
    meaning: str
    entry: Entry
    def __init__(self, id: _Optional[str] = ..., word: _Optional[str] = ..., answer: _Optional[str] = ..., sentence: _Optional[str] = ..., prompt: _Optional[str] = ..., start: _Optional[int] = ..., end: _Optional[int] = ..., hint: _Optional[str] = ..., options: _Optional[_Iterable[str]] = ..., accepted: _Optional[_Iterable[str]] = ..., rivals: _Optional[_Iterable[str]] = ..., guesses: _Optional[_Iterable[_Union[Guess, _Mapping]]] = ..., score: _Optional[float] = ..., rank: _Optional[int] = ..., level: _Optional[str] = ..., word_level: _Optional[str] = ..., word_class: _Optional[str] = ..., credit: _Optional[_Union[Credit, _Mapping]] = ..., settings: _Optional[_Union[Settings, _Mapping]] = ..., model: _Optional[str] = ..., cue: _Optional[str] = ..., clue: _Optional[str] = ..., meaning: _Optional[str] = ..., entry: _Optional[_Union[Entry, _Mapping]] = ...) -> None: ...

class Guess(_message.Message):
    __slots__ = ("word", "probability")
    WORD_FIELD_NUMBER: _ClassVar[int]
    PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    word: str
    probability: float
    def __init__(self, word: _Optional[str] = ..., probability: _Optional[float] = ...) -> None: ...

class Credit(_message.Message):
    __slots__ = ("source", "author", "licence", "link")
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    AUTHOR_FIELD_NUMBER: _ClassVar[int]
    LICENCE_FIELD_NUMBER: _ClassVar[int]
    LINK_FIELD_NUMBER: _ClassVar[int]
    source: str
    author: str
    licence: str
    link: str
    def __init__(self, source: _Optional[str] = ..., author: _Optional[str] = ..., licence: _Optional[str] = ..., link: _Optional[str] = ...) -> None: ...

class Missing(_message.Message):
    __slots__ = ("word", "reason")
    WORD_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    word: str
    reason: str
    def __init__(self, word: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...
