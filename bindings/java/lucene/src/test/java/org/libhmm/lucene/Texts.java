package org.libhmm.lucene;

import java.util.Random;

final class Texts {
  private static final String[] PIECES = {
    "中华人民共和国", "研究生命起源", "南京市长江大桥", "本月销售数据", "图书馆", "我们", "的", "在", "蓝港云盘", "臺灣", "𠮷", "，", "。",
    " ", "\n", "ＫＸ350", "8.7", "Café", "😀", "C++", "㍿", "结合成分子", "乒乓球拍卖完了"
  };

  private Texts() {}

  static String random(Random random, int pieces) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < pieces; i++) {
      text.append(PIECES[random.nextInt(PIECES.length)]);
    }
    return text.toString();
  }
}
