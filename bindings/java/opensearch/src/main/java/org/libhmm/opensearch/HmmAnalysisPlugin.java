package org.libhmm.opensearch;

import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.libhmm.HmmException;
import org.libhmm.Model;
import org.libhmm.lucene.HmmAnalyzer;
import org.libhmm.lucene.PartOfSpeechFilterFactory;
import org.opensearch.common.settings.Settings;
import org.opensearch.index.analysis.AbstractIndexAnalyzerProvider;
import org.opensearch.index.analysis.AbstractTokenFilterFactory;
import org.opensearch.index.analysis.AnalyzerProvider;
import org.opensearch.index.analysis.TokenFilterFactory;
import org.opensearch.index.analysis.TokenizerFactory;
import org.opensearch.index.shard.IndexSettingProvider;
import org.opensearch.indices.analysis.AnalysisModule.AnalysisProvider;
import org.opensearch.plugins.AnalysisPlugin;
import org.opensearch.plugins.Plugin;

/** Offers libhmm's analyzers, tokenizers and part-of-speech filter to OpenSearch. */
public final class HmmAnalysisPlugin extends Plugin implements AnalysisPlugin {
  private final Definitions definitions;
  private final boolean hasBuiltin = hasBuiltin();

  /** Loads the native library, so that a node that cannot do so says why when it starts. */
  public HmmAnalysisPlugin(Settings node, Path config) {
    definitions = new Definitions(config.resolve("analysis-hmm"));
  }

  private static boolean hasBuiltin() {
    try {
      Model.builtin(Model.Kind.SEGMENTER).close();
      return true;
    } catch (HmmException failure) {
      if (failure.status() != HmmException.Status.UNSUPPORTED) {
        throw failure;
      }
      return false;
    }
  }

  @Override
  public Map<String, AnalysisProvider<TokenizerFactory>> getTokenizers() {
    return forEachType(
        type ->
            (index, environment, name, settings) ->
                TokenizerFactory.newFactory(
                    name, definitions.forIndex(index, name, type, settings)::create));
  }

  @Override
  public Map<String, AnalysisProvider<AnalyzerProvider<? extends Analyzer>>> getAnalyzers() {
    return forEachType(
        type ->
            (index, environment, name, settings) -> {
              HmmAnalyzer analyzer = definitions.forIndex(index, name, type, settings).analyzer();
              return new AbstractIndexAnalyzerProvider<HmmAnalyzer>(index, name, settings) {
                @Override
                public HmmAnalyzer get() {
                  return analyzer;
                }
              };
            });
  }

  @Override
  public Map<String, AnalysisProvider<TokenFilterFactory>> getTokenFilters() {
    AnalysisProvider<TokenFilterFactory> provider =
        (index, environment, name, settings) -> {
          Map<String, String> args = new HashMap<>();
          for (String key : Definitions.ownKeys(settings)) {
            args.put(key, String.join(",", settings.getAsList(key)));
          }
          PartOfSpeechFilterFactory factory = new PartOfSpeechFilterFactory(args);
          return new AbstractTokenFilterFactory(index, name, settings) {
            @Override
            public TokenStream create(TokenStream input) {
              return factory.create(input);
            }
          };
        };
    return Map.of("hmm_part_of_speech", AnalysisPlugin.requiresAnalysisSettings(provider));
  }

  @Override
  public Collection<IndexSettingProvider> getAdditionalIndexSettingProviders() {
    return List.of(
        new IndexSettingProvider() {
          @Override
          public Settings getAdditionalIndexSettings(String name, boolean stream, Settings index) {
            return definitions.record(index, hasBuiltin);
          }
        });
  }

  /** OpenSearch makes each type for every index, unless it needs settings, such as a model. */
  private <T> Map<String, AnalysisProvider<T>> forEachType(
      Function<String, AnalysisProvider<T>> providers) {
    Map<String, AnalysisProvider<T>> all = new HashMap<>();
    for (String type : Definitions.TYPES.keySet()) {
      AnalysisProvider<T> provider = providers.apply(type);
      all.put(type, hasBuiltin ? provider : AnalysisPlugin.requiresAnalysisSettings(provider));
    }
    return all;
  }
}
