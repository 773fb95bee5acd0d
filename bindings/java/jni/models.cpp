// Loading, saving, describing and building models.
#include "arrays.h"

namespace hmm::jni {

HMM_NATIVE(jstring, version) { return env->NewStringUTF(hmm_version()); }

HMM_NATIVE(jstring, simdTarget) { return env->NewStringUTF(hmm_simd_target()); }

HMM_NATIVE(jlong, modelLoad, jbyteArray path) {
  return guard(env, [&] { return create<hmm_model>(hmm_model_load, Input<char>(env, path)); });
}

HMM_NATIVE(jlong, modelLoadMemory, jbyteArray array) {
  return guard(env, [&] {
    Input<char> bytes(env, array);
    return create<hmm_model>(hmm_model_load_memory, bytes, bytes.size());
  });
}

HMM_NATIVE(jlong, modelLoadBuiltin, jint kind) {
  return guard(env, [&] { return create<hmm_model>(hmm_model_load_builtin, kind); });
}

HMM_NATIVE(void, modelSave, jlong model, jbyteArray path, jint format) {
  guard(env, [&] { call(hmm_model_save, as<hmm_model>(model), Input<char>(env, path), format); });
}

HMM_NATIVE(jbyteArray, modelSaveMemory, jlong model, jint format) {
  return guard(
      env, [&] { return fetch<char>(env, hmm_model_save_memory, as<hmm_model>(model), format); });
}

HMM_NATIVE(jlong, modelWithName, jlong model, jbyteArray name, jbyteArray notice) {
  return guard(env, [&] {
    return create<hmm_model>(hmm_model_with_name, as<hmm_model>(model), Input<char>(env, name),
                             Input<char>(env, notice));
  });
}

HMM_NATIVE(void, modelFree, jlong model) { hmm_model_free(as<hmm_model>(model)); }

HMM_NATIVE(void, modelInfo, jlong model, jobject result) {
  guard(env, [&] {
    hmm_model_info info{.size = sizeof info};
    call(hmm_model_get_info, as<hmm_model>(model), &info);
    Fields fields(env, result);
    fields.set_int("kind", info.kind);
    fields.set_long("fingerprint", static_cast<jlong>(info.fingerprint));
    fields.set_array("name", "[B", new_text(env, info.name));
    fields.set_array("notice", "[B", new_text(env, info.notice));
    fields.set_array("method", "[B", new_text(env, info.method));
  });
}

HMM_NATIVE(jintArray, modelShape, jlong model) {
  return guard(env, [&] {
    hmm_shape shape{.size = sizeof shape};
    call(hmm_model_get_shape, as<hmm_model>(model), &shape);
    const int32_t values[] = {shape.family,
                              shape.covariance,
                              static_cast<int32_t>(shape.states),
                              static_cast<int32_t>(shape.symbols),
                              static_cast<int32_t>(shape.features),
                              static_cast<int32_t>(shape.components)};
    return new_array(env, values, std::size(values));
  });
}

HMM_NATIVE(jdoubleArray, modelGet, jlong model, jint parameter) {
  return guard(env,
               [&] { return fetch<double>(env, hmm_model_get, as<hmm_model>(model), parameter); });
}

HMM_NATIVE(jbyteArray, modelName, jlong model, jint which, jint index) {
  return guard(env,
               [&] { return new_text(env, hmm_model_name(as<hmm_model>(model), which, index)); });
}

HMM_NATIVE(jintArray, modelEncode, jlong model, jbyteArray names, jlongArray name_offsets) {
  return guard(env, [&] {
    Offsets offsets(env, name_offsets);
    Buffer<int32_t> symbols(offsets.count());
    call(hmm_model_encode, as<hmm_model>(model), Input<char>(env, names), offsets, offsets.count(),
         symbols.data());
    return new_array(env, symbols.data(), offsets.count());
  });
}

HMM_NATIVE(jlong, builderCreate, jint family, jint covariance, jint states, jint symbols,
           jint features, jint components) {
  return guard(env, [&] {
    const hmm_shape shape{.size = sizeof shape,
                          .family = family,
                          .covariance = covariance,
                          .states = static_cast<uint32_t>(states),
                          .symbols = static_cast<uint32_t>(symbols),
                          .features = static_cast<uint32_t>(features),
                          .components = static_cast<uint32_t>(components)};
    return create<hmm_builder>(hmm_builder_create, &shape);
  });
}

HMM_NATIVE(void, builderSet, jlong builder, jint parameter, jdoubleArray array) {
  guard(env, [&] {
    Input<double> values(env, array);
    call(hmm_builder_set, as<hmm_builder>(builder), parameter, values, values.size());
  });
}

HMM_NATIVE(void, builderSetNames, jlong builder, jint which, jbyteArray names,
           jlongArray name_offsets) {
  guard(env, [&] {
    Offsets offsets(env, name_offsets);
    call(hmm_builder_set_names, as<hmm_builder>(builder), which, Input<char>(env, names), offsets,
         offsets.count());
  });
}

HMM_NATIVE(jlong, builderFinish, jlong builder) {
  return guard(env,
               [&] { return create<hmm_model>(hmm_builder_finish, as<hmm_builder>(builder)); });
}

HMM_NATIVE(void, builderFree, jlong builder) { hmm_builder_free(as<hmm_builder>(builder)); }

}  // namespace hmm::jni
