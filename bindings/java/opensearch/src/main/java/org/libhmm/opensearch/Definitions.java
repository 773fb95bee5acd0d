package org.libhmm.opensearch;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.libhmm.lucene.HmmTokenizerFactory;
import org.opensearch.common.settings.Settings;
import org.opensearch.index.IndexSettings;

/**
 * Turns the settings of an analyzer or a tokenizer into Lucene's factory.
 *
 * <p>An index records the fingerprints of its definitions when it is created. If a dictionary or a
 * model changes later, a query could ask for a word that old documents lack. A definition in query
 * mode whose fingerprint is not on record therefore gives units, which every document holds.
 */
final class Definitions {
  /** Each type of analyzer and tokenizer, with the settings that its name stands for. */
  static final Map<String, Map<String, String>> TYPES =
      Map.of(
          "hmm", Map.of(),
          "hmm_index", Map.of("mode", "index"),
          "hmm_query", Map.of("mode", "query"),
          "hmm_words", Map.of("mode", "words"),
          "hmm_units", Map.of("mode", "units"));

  private static final String FINGERPRINTS = "index.analysis.hmm_fingerprints";
  private static final String WORDS = "user_words";
  private static final Map<String, String> LUCENE_NAMES =
      Map.of(
          "mode", "mode",
          "user_dictionary", "userDictionary",
          "model", "model",
          "tagger_model", "taggerModel",
          "tags", "tags",
          "simplify", "simplify",
          "omit_characters", "omitCharacters");
  private static final Logger LOG = LogManager.getLogger(Definitions.class);

  private final Path folder;

  Definitions(Path folder) {
    this.folder = folder;
  }

  HmmTokenizerFactory forIndex(IndexSettings index, String name, String type, Settings settings) {
    HmmTokenizerFactory factory = load(type, settings);
    List<String> recorded = index.getSettings().getAsList(FINGERPRINTS);
    if (!recorded.isEmpty() && !factory.fitTo(recorded)) {
      LOG.warn(
          "{} [{}] has another dictionary or model than the index was built with, and searches by"
              + " units if the index has them. Once all documents are indexed again, put [{}] in {}",
          index.getIndex(),
          name,
          factory.fingerprint(),
          FINGERPRINTS);
    }
    return factory;
  }

  /** Returns the setting that records a new index's fingerprints. */
  Settings record(Settings index, boolean withBuiltin) {
    Set<String> fingerprints = new TreeSet<>();
    if (withBuiltin) {
      fingerprints.add(load("hmm", Settings.EMPTY).fingerprint());
    }
    for (String kind : List.of("analyzer", "tokenizer")) {
      for (Settings settings : index.getGroups("index.analysis." + kind, true).values()) {
        String type = settings.get("type", "");
        if (TYPES.containsKey(type)) {
          fingerprints.add(load(type, settings).fingerprint());
        }
      }
    }
    return Settings.builder().putList(FINGERPRINTS, List.copyOf(fingerprints)).build();
  }

  private HmmTokenizerFactory load(String type, Settings settings) {
    Map<String, String> args = new HashMap<>(TYPES.get(type));
    for (String key : ownKeys(settings)) {
      if (LUCENE_NAMES.containsKey(key)) {
        args.put(LUCENE_NAMES.get(key), settings.get(key));
      } else if (key.equals(WORDS)) {
        args.putIfAbsent("userDictionary", "");
      } else {
        throw new IllegalArgumentException(
            "["
                + type
                + "] has no setting ["
                + key
                + "], only ["
                + WORDS
                + "] and "
                + new TreeSet<>(LUCENE_NAMES.keySet()));
      }
    }
    PluginFiles files =
        new PluginFiles(
            folder, args.get("userDictionary"), settings.getAsList(WORDS, List.of(), false));
    // The index's own record is checked instead.
    args.put("indexedWith", HmmTokenizerFactory.ANY_INDEX);
    HmmTokenizerFactory factory = new HmmTokenizerFactory(args);
    try {
      factory.inform(files);
    } catch (IOException cause) {
      throw new IllegalArgumentException("cannot read a file of [" + type + "]: " + cause, cause);
    }
    return factory;
  }

  /** OpenSearch mixes settings of its own into a definition's. */
  static Set<String> ownKeys(Settings settings) {
    return settings
        .filter(key -> !key.equals("type") && !key.equals("version") && !key.startsWith("index."))
        .keySet();
  }
}
