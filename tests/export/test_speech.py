import io

import huggingface_hub
import pytest
import soundfile
from export.samples import item

from clozework.errors import Cancelled, ClozeworkError
from clozework.export import export, plan, speech
from clozework.export.format import Quiz
from clozework.export.pronunciation import pronounce
from clozework.items import Settings, Test
from clozework.progress import silent

BRITISH = Settings(variety="british")


@pytest.mark.parametrize(
    ("marked", "phonemes"),
    [
        ("|Kitchen|", "kˈɪtʃən"),
        ("|shop|", "ʃˈɒp"),
        ("|garden|", "ɡˈɑːdən"),
        ("|don’t|", "dˈəʊnt"),
        ("|well-known|", "wˈɛl nˈəʊn"),
        ("We |live| in a small town.", "lˈɪv"),
        ("The café has |live| music on Fridays.", "lˈaɪv"),
        ("I can |read| French.", "ɹˈiːd"),
        ("I |read| the paper every day.", "ɹˈiːd"),
        ("I |read| the letter yesterday.", "ɹˈɛd"),
        ("Have you |read| it?", "ɹˈɛd"),
        ("She |read out| the names.", "ɹˈɛd ˈaʊt"),
        ("A |tear| rolled down her cheek.", "tˈɪə"),
        ("There was a |tear| in her eye.", "tˈɪə"),
        ("There is a |tear| in my shirt.", "tˈeə"),
        ("Don't |tear| the paper.", "tˈeə"),
        ("They will |record| a song.", "ɹɪkˈɔːd"),
        ("She broke the world |record|.", "ɹˈɛkəd"),
        ("I |used| to swim.", "jˈuːst"),
        ("I |used| your pen.", "jˈuːzd"),
    ],
)
def test_a_word_is_said_as_its_sentence_uses_it(marked, phonemes):
    assert pronounce(item(marked)) == phonemes


@pytest.mark.parametrize(("marked", "word"), [("I |read| it.", "read"), ("A |tear|.", "tear")])
def test_a_reading_that_the_sentence_leaves_open_is_refused_by_name(marked, word):
    (refusal,) = plan([Test("dictation", (item(marked),))], "html").refusals
    assert f'"{word}" can be said in two ways' in refusal.reason


@pytest.mark.parametrize(
    ("word", "like"), [("apologised", "apologized"), ("flavours", "flavors"), ("café", "cafe")]
)
def test_other_spellings_sound_the_same(word, like):
    assert pronounce(item(f"|{word}|")) == pronounce(item(f"|{like}|"))


def test_the_voice_follows_the_variety(monkeypatch):
    monkeypatch.setattr(speech, "fetch_voice", lambda *_: None)
    monkeypatch.setattr(speech, "speak", lambda said, voice: f"{said} {voice.file}".encode())
    items = (item("A |tomato|.", settings=BRITISH), item("A |tomato|."))
    quiz = Quiz("Unit 4", [Test("dictation", items)], silent, "a4")
    british, usual = (sound.decode() for sound in speech.recordings(quiz).values())
    assert british.startswith("təmˈɑːtəʊ en/en_GB") and usual.startswith("təmˈeɪtəʊ en/en_US")


def test_an_unknown_word_is_refused_by_name_except_on_paper():
    test = Test("dictation", (item("The |zxqwerb| is here."),))
    assert '"zxqwerb"' in plan([test], "html").refusals[0].reason
    assert plan([test], "pdf").refusals == ()


@pytest.mark.slow
def test_speech_is_short_audible_and_small():
    sound = speech.speak("kˈɪtʃən", speech.VOICES["american"])
    wave, rate = soundfile.read(io.BytesIO(sound))
    assert 1 < len(wave) / rate < 4
    assert wave.std() > 0.03
    assert len(sound) < 30_000


def test_recording_can_be_cancelled():
    def cancel(label, done, total):
        raise Cancelled

    with pytest.raises(Cancelled):
        export("Unit 4", [Test("dictation", (item("A |kitchen|."),))], "html", progress=cancel)


@pytest.mark.slow
def test_the_network_is_needed_only_until_the_voice_is_cached(monkeypatch):
    def offline(*_, **__):
        raise ConnectionError

    voice = speech.VOICES["american"]
    cached = speech.fetch_voice(voice)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", offline)
    assert speech.fetch_voice(voice) == cached
    with pytest.raises(ClozeworkError, match="internet connection"):
        speech.fetch_voice(speech.Voice("never-fetched.onnx", 1))
