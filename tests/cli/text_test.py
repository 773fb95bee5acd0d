import json
import os
import subprocess

from program import WEATHER, ProgramTest

CORPUS = "我们/r 喜欢/v 北京/n 。/w\n他们/r 喜欢/v 上海/n 。/w\n北京/n 很/d 大/a 。/w\n" * 5


class SegmentTest(ProgramTest):
    def test_one_output_line_for_each_input_line(self):
        lines = self.hmm("segment", stdin="\ufeff我们喜欢北京\r\n\r\n 天气 很好")
        self.assertEqual(lines, "我们 喜欢 北京\n\n天气 很 好\n")
        self.assertEqual(self.hmm("segment", "我们\n喜欢"), "我们 喜欢\n")

    def test_json_offsets_slice_the_bytes(self):
        text = '买了"ＫＸ350"\t和\\一台\0电脑'
        tokens = self.hmm_json("segment", stdin=text)
        self.assertEqual("".join(token["text"] for token in tokens), text)
        for token in tokens:
            self.assertEqual(text.encode()[token["start"] : token["end"]].decode(), token["text"])
        self.assertIn("kx350", [token["term"] for token in tokens])

    def test_a_line_longer_than_the_window_keeps_offsets_and_positions(self):
        text = "我们喜欢北京，" * 10000
        last = self.hmm_json("segment", "--mode", "units", stdin=text)[-1]
        self.assertEqual((last["text"], last["end"], last["position"]), ("京", 209997, 59999))

    def test_other_encodings(self):
        for encoding, text in (
            ("GB18030", "我们喜欢北京"),
            ("Big5", "我們喜歡北京"),
            ("UTF-16", "我们"),
        ):
            converted = self.hmm("segment", "--encoding", encoding, stdin=text.encode(encoding))
            self.assertEqual(converted, self.hmm("segment", text))
        done = self.run_hmm("segment", "--format", "json", stdin="我们喜欢".encode("gb18030"))
        self.assertIn("invalid", [token["kind"] for token in json.loads(done.stdout)])
        self.assertIn(b"--encoding", done.stderr)
        self.refused("unknown encoding", "segment", "--encoding", "Klingon")
        self.refused("line 2: not Big5", "segment", "--encoding", "Big5", stdin=b"a\n\x81\x20")

    def test_a_dictionary(self):
        self.write("words.txt", "桂雾茶\n")
        self.assertIn("桂雾茶", self.hmm("segment", "一杯桂雾茶", "--dict", "words.txt").split())
        self.write("gb.txt", "桂雾茶\n".encode("gb18030"))
        self.refused("gb.txt, line 1: not UTF-8", "segment", "茶", "--dict", "gb.txt")

    def test_each_line_is_answered_before_the_next_arrives(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen([os.environ["HMM"], "segment"], **pipes) as program:
            program.stdin.write("我们喜欢\n".encode())
            program.stdin.flush()
            self.assertEqual(program.stdout.readline().decode(), "我们 喜欢\n")

    def test_a_full_disk_is_an_error(self):
        with open("/dev/full", "w") as full:
            done = subprocess.run(
                [os.environ["HMM"], "segment", "我们"], stdout=full, stderr=subprocess.PIPE
            )
        self.assertEqual(done.returncode, 1)
        self.assertIn(b"cannot write", done.stderr)

    def test_a_model_of_another_kind_is_refused(self):
        self.refused("needs a segmenter", "segment", "我们", "--model", WEATHER)


class TagTest(ProgramTest):
    def test_tagging_keeps_the_cut(self):
        text = "我们在 2024 年喜欢北京。"
        tagged = [word.rsplit("/", 1) for word in self.hmm("tag", text).split()]
        self.assertEqual([word for word, _ in tagged], self.hmm("segment", text).split())
        self.assertEqual(tagged[0][1], "PRON")

    def test_conllu_output_reads_back(self):
        self.write(
            "out.conllu",
            self.hmm("tag", "--format", "conllu", stdin="我们喜欢北京。\n\n天气 很好\n"),
        )
        scores = self.hmm_json("eval", "out.conllu")
        self.assertEqual((scores["words"], scores["f1"], scores["tag_accuracy"]), (7, 100, 100))


class TrainTest(ProgramTest):
    def test_each_method_learns_its_corpus(self):
        self.write("corpus.txt", CORPUS)
        for method in ("context", "counts"):
            self.hmm(
                "train",
                "segmenter",
                "corpus.txt",
                "--method",
                method,
                "-o",
                "s.hmm",
                "--name",
                "mine",
            )
            self.assertEqual(
                self.hmm("segment", "他们喜欢北京", "--model", "s.hmm"), "他们 喜欢 北京\n"
            )
            self.assertEqual(self.hmm_json("eval", "corpus.txt", "--model", "s.hmm")["f1"], 100)
            self.assertRegex(self.hmm("info", "s.hmm"), f"name +mine\nmethod +{method}")

            self.hmm("train", "tagger", "corpus.txt", "--method", method, "-o", "t.hmm")
            tagged = self.hmm("tag", "--presegmented", "上海\u3000很 大", "--model", "t.hmm")
            self.assertEqual(tagged, "上海/n 很/d 大/a\n")
            self.assertEqual(
                self.hmm_json("eval", "corpus.txt", "--model", "t.hmm")["tag_accuracy"], 100
            )

    def test_an_adapted_model_keeps_the_notice_of_its_base(self):
        train = ("train", "segmenter", self.write("corpus.txt", CORPUS), "--notice")
        self.hmm(*train, self.write("first.txt", "first terms"), "-o", "base.hmm")
        self.hmm(*train, self.write("own.txt", "own terms"), "--from", "base.hmm", "-o", "new.hmm")
        self.assertRegex(self.hmm("info", "new.hmm"), r"own terms\s+first terms")

    def test_a_corpus_in_another_encoding_is_not_learned_as_garbage(self):
        self.write("utf8.txt", CORPUS)
        self.write("gb.txt", CORPUS.encode("gb18030"))
        self.refused("--encoding", "train", "segmenter", "gb.txt", "-o", "gb.hmm")
        self.hmm("train", "segmenter", "gb.txt", "--encoding", "GB18030", "-o", "gb.hmm")
        self.hmm("train", "segmenter", "utf8.txt", "-o", "utf8.hmm")
        self.assertEqual(
            (self.folder / "gb.hmm").read_bytes(), (self.folder / "utf8.hmm").read_bytes()
        )

    def test_a_control_character_is_no_word_to_score(self) -> None:
        scores = self.hmm_json("eval", "-", stdin="北京 \x01\n")
        self.assertEqual((scores["words"], scores["f1"]), (1, 100))
