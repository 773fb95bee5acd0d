# The native library finds these classes and their members by name.
-keep class org.libhmm.Native { native <methods>; }
-keep class org.libhmm.HmmException { <init>(int, byte[]); }
-keep class org.libhmm.Monitor { boolean report(double, double, int); }
-keep class org.libhmm.Tokens { <fields>; }
-keep class org.libhmm.FitOptions { <fields>; }
-keep class org.libhmm.FitReport { <fields>; }
-keep class org.libhmm.ModelInfo { <fields>; }
# EnumMap finds this by reflection.
-keepclassmembers enum org.libhmm.* { public static **[] values(); }
